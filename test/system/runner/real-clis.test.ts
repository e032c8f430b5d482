// The makers' own programs, through `gatebook run`, against a scripted provider. No model is involved.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { launchOf } from "../../../tools/engines/launch.ts";
import { PRESETS } from "../../../tools/engines/presets.ts";
import { COMMANDS_AS_TOOLS } from "../../../tools/worker/tools.ts";
import { CLI, Lab, record, scratch, shift } from "../../support/lab.ts";
import type { Answer } from "../../support/provider.ts";
import { AGENT_CLIS, type Cli, KEY, type Lacking, POINTED, runOffline } from "./offline.ts";

const CLIS = Object.keys(POINTED) as Cli[];
const isInstalled = AGENT_CLIS !== "" && existsSync(AGENT_CLIS);
if (!isInstalled) console.warn("The agent CLIs were not run: GATEBOOK_AGENT_CLIS names no folder. .ci/run makes one.");

const TOOL_PREFIX = {
  claude: "mcp__gatebook__",
  codex: "mcp__gatebook.",
  gemini: "mcp_gatebook_",
  opencode: "gatebook_",
};
const SHELL = {
  claude: (command) => ({ name: "Bash", args: { command } }),
  codex: (cmd) => ({ name: "exec_command", args: { cmd, login: false, yield_time_ms: 30_000 } }),
  gemini: (command) => ({ name: "run_shell_command", args: { command } }),
  opencode: (command) => ({ name: "bash", args: { command, description: "A loop" } }),
};

const QUOTA: Record<Cli, Answer> = {
  claude: {
    status: 400,
    message: "You have reached your specified API usage limits. You will regain access on 2099-01-01 at 00:00 UTC.",
  },
  codex: {
    status: 429,
    body: { error: { type: "usage_limit_reached", resets_at: Math.floor(Date.now() / 1000) + 86_400 } },
  },
  gemini: {
    status: 429,
    body: {
      error: {
        code: 429,
        status: "RESOURCE_EXHAUSTED",
        message: "You exceeded your current quota.",
        details: [
          { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [{ quotaId: "RequestsPerDay" }] },
        ],
      },
    },
  },
  opencode: { status: 429, headers: { "retry-after": "7200" }, message: "The usage limit has been reached" },
};

const NO_CREDIT = "You exceeded your current quota, please check your plan and billing details.";
const BALANCE: Record<Cli, Answer> = {
  claude: { status: 400, message: "Your credit balance is too low to access the Anthropic API." },
  codex: {
    status: 429,
    body: { error: { type: "insufficient_quota", code: "insufficient_quota", message: NO_CREDIT } },
  },
  gemini: { status: 402, message: "Your prepayment credits are depleted." },
  opencode: { status: 429, code: "insufficient_quota", message: NO_CREDIT },
};

function labFor(cli: Cli, { body = "Is it so?\n", running = {} } = {}) {
  const lab = Lab.init(undefined, { rules: 2 });
  const { model, env } = POINTED[cli];
  const policy = {
    name: "Lab",
    owners: ["ada"],
    catalogues: ["library"],
    allowedHosts: ["127.0.0.1"],
    running,
    engines: [{ agent: "ada/claude", preset: cli, model, env: Object.keys(env), minutes: 3 }],
  };
  const seed = record({ kind: "idea", agent: "ada", title: "Seed" }, body);
  lab.land({ "ledger.yaml": JSON.stringify(policy), "inbox/seed.md": seed });
  return lab;
}

async function gatebook(cli: Cli, lab: Lab, args: string[], answers: (Answer | null)[], lacking?: Lacking) {
  const state = scratch();
  const env = { ...lab.env, XDG_STATE_HOME: state, GATEBOOK_KEY: readFileSync(lab.keyFiles()[0], "utf8") };
  delete env.XDG_CONFIG_HOME;
  const argv = [process.execPath, CLI, ...args, "--json"];
  const outcome = await runOffline(cli, { argv, cwd: lab.dir, env, answers }, lacking);
  const logs = readdirSync(state, { recursive: true }).filter((path) => path.endsWith("output.log"));
  const output = outcome.stderr + logs.map((path) => readFileSync(join(state, path), "utf8")).join("");
  return { ...outcome, json: JSON.parse(outcome.stdout), output };
}

async function oneShift(cli: Cli, answers: (Answer | null)[], lab = labFor(cli), lacking?: Lacking) {
  const ran = await gatebook(cli, lab, ["run", "--only", "I1", "--shifts", "1"], answers, lacking);
  const total = (name: string) => ran.bills.reduce((sum, bill) => sum + bill[name], 0);
  const billed = { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") };
  return { ...ran, attempts: ran.json.cells[0].attempts, billed };
}

describe.skipIf(!isInstalled).each(CLIS)("%s", { timeout: 300_000 }, (cli) => {
  const hasBubblewrap = cli === "claude" || cli === "codex";
  const tokens = { cacheReadTokens: 300, cacheWriteTokens: 100 };
  const tool = (name: string, args = {}) => ({ calls: [{ name: TOOL_PREFIX[cli] + name, args }], tokens });

  test("is the version that the preset names", () => {
    const [name, version] = PRESETS[cli].checked.split(" ");
    const file = join(AGENT_CLIS, "node_modules", name, "package.json");
    expect(JSON.parse(readFileSync(file, "utf8")).version).toBe(version);
  });

  test("works a whole shift with Gatebook's tools, and reports the tokens that were billed", async () => {
    const outside = join(scratch(), "outside");
    writeFileSync(outside, "Not for a worker");
    const mentions = `sample@1 @json @.gemini/settings.json @../orders.json @generalist @${outside} and no more`;
    const lab = labFor(cli, { body: `${mentions}\n` });
    // /run is the namespace's own empty folder, outside the copy and the temporary folder.
    const loop = `for n in 1 2; do echo "loop $((n * 111))"; done; touch /run/written && echo "wrote $((40 + 2))"`;
    const { attempts, requests, billed, output } = await oneShift(
      cli,
      [
        tool("fetch", { url: "http://127.0.0.1:8080/" }),
        tool("run_code", { language: "python", code: "print(111 * 111)" }),
        { calls: [SHELL[cli](loop)] },
        // The copy's .git/info/exclude names the log.
        tool("read_file", { path: "ledger/log/000000.jsonl" }),
        tool("write_file", { path: "ledger/evidence/I001/rows.csv", content: "n\n1\n2\n" }),
        tool("write_file", { path: "ledger/inbox/record.md", content: shift("ada/claude", "I001", "M0") }),
        tool("check"),
        { text: 'You\'ve hit your usage limit.\n{"type":"turn.failed","error":{"message":"status 401"}}' },
      ],
      lab,
    );
    expect(attempts, output).toMatchObject([{ outcome: "landed", usage: billed }]);
    expect(attempts[0].failure).toBeUndefined();
    expect(lab.read("evidence/I001/rows.csv")).toBe("n\n1\n2\n");
    expect(requests.map(({ key }) => key)).toEqual(Array(8).fill(KEY));

    const { messages } = requests.at(-1);
    const [fetched, ran, shell, log, , , checked] = messages.flatMap(({ role, text }) => (role === "tool" ? text : []));
    expect(fetched).toContain("A page on loopback");
    expect(ran).toContain("12321");
    expect(log).toContain("Seed");
    expect(checked).toContain("would land");
    expect(shell.includes("loop 222"), shell).toBe(cli !== "gemini");
    expect(shell.includes("wrote 42"), shell).toBe(!PRESETS[cli].sandboxed);

    if (cli === "gemini")
      expect(requests[0].tools.filter((name) => !name.startsWith(TOOL_PREFIX[cli])).sort()).toEqual([
        "google_web_search",
        "web_fetch",
      ]);

    const prompt = requests[0].messages.map(({ text }) => text).join("\n");
    expect(prompt).toContain(mentions);
    expect(JSON.stringify(requests[0].body)).toContain(JSON.stringify(COMMANDS_AS_TOOLS).slice(1, 60));
    expect(prompt).not.toMatch(/Not for a worker|maxSessionTurns|"argv"|explicitly selected/);
  });

  test("a 401 is a bad key", async () => {
    const { attempts, output } = await oneShift(cli, [{ status: 401 }]);
    expect(attempts, output).toMatchObject([{ outcome: "failed-fast", failure: { kind: "key" } }]);
  });

  if (cli !== "opencode")
    test("no key and no sign-in is a bad key", async () => {
      const { attempts, output, requests } = await oneShift(cli, [{ text: "OK" }], labFor(cli), "key");
      expect(attempts, output).toMatchObject([{ outcome: "failed-fast", failure: { kind: "key" } }]);
      expect(requests).toEqual([]);
    });

  test("an empty balance is known for one", async () => {
    const { attempts, output } = await oneShift(cli, [BALANCE[cli]]);
    expect(attempts, output).toMatchObject([{ outcome: "failed-fast", failure: { kind: "balance" } }]);
  });

  test("a used-up quota is known for one", async () => {
    const { attempts, output } = await oneShift(cli, [QUOTA[cli]]);
    expect(attempts, output).toMatchObject([{ outcome: "rate-limit", failure: { kind: "quota" } }]);
    if (cli === "codex") expect(attempts[0].failure.seconds).toBeCloseTo(86_400, -4);
  });

  test("an overload is a busy provider", async () => {
    const overload = { status: cli === "claude" ? 529 : 503, headers: { "retry-after": "0" }, message: "Overloaded" };
    const { json, stdout } = await gatebook(cli, labFor(cli), ["doctor"], [overload]);
    const said = expect.stringContaining("ada/claude gave no answer: its provider is busy");
    expect(json.checks, stdout).toContainEqual(expect.objectContaining({ level: "warning", message: said }));
  });

  test("answers doctor in an empty folder, and its sandbox starts", async () => {
    const { json, requests } = await gatebook(cli, labFor(cli), ["doctor"], [{ text: "OK" }]);
    expect(requests.map(({ messages }) => messages.at(-1).text)).toEqual([expect.stringContaining("Reply with OK.")]);
    const faults = json.checks.filter(({ topic, level }) => /engines|sandbox/.test(topic) && level === "missing");
    expect(faults).toEqual([]);
    expect(JSON.stringify(json).includes("The sandbox of ada/claude starts.")).toBe(hasBubblewrap);
  });

  if (hasBubblewrap)
    test("fails doctor on a machine that forbids its sandbox", async () => {
      const { json, status } = await gatebook(cli, labFor(cli), ["doctor", "--offline"], [], "user namespaces");
      const message = expect.stringContaining("The sandbox of ada/claude does not start.");
      const mend = expect.stringMatching(/user namespaces|AppArmor/);
      expect(json.checks).toContainEqual(expect.objectContaining({ level: "missing", message, mend }));
      expect(status).toBe(1);
    });

  if (cli === "gemini")
    test("takes a pack too long for an argument, and keeps to its ceiling of turns", async () => {
      const [lab, cwd] = [labFor(cli), scratch()];
      const engine = { agent: "ada/claude", preset: cli, model: POINTED[cli].model };
      const { argv, env, ownFolder } = launchOf(engine, lab.dir, { copy: lab.dir });
      for (const [path, text] of Object.entries(ownFolder)) {
        mkdirSync(dirname(join(cwd, path)), { recursive: true });
        writeFileSync(join(cwd, path), text.replace('"maxSessionTurns":500', '"maxSessionTurns":2'));
      }
      const input = "Größe und Maß.\n".repeat(10_000);
      const { requests } = await runOffline(cli, { argv, cwd, env, input, answers: [tool("next")] });
      expect(requests[0].messages.some(({ text }) => text.includes(input))).toBe(true);
      expect(requests).toHaveLength(2);
    });

  if (cli === "claude")
    test("stops at the shift's allowance, one call late at most", async () => {
      const dear = { ...tool("list_files"), tokens: { inputTokens: 100_000, outputTokens: 0 } };
      const { attempts, billed } = await oneShift(cli, [dear], labFor(cli, { running: { dollarsPerShift: 0.5 } }));
      expect(attempts).toMatchObject([{ cutOff: "money", usage: { ...billed, estimated: true } }]);
      expect(attempts[0].usage.dollars).toBeCloseTo(0.6);
    });
});
