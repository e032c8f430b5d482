// The built-in engine under the runner and in a batch, against a scripted provider.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { quantitySignal } from "../consensus/signals.ts";
import { runnerLab } from "../runner/runner-lab.ts";
import { call, dollarsOf, inTurn, KEY, RECORD, scriptedEngine, write } from "../support/builtin.ts";
import { idea, Lab, record, results, scratch, shift } from "../support/lab.ts";

const SCRIPTED = join(import.meta.dirname, "../runner/scripted-engine.js");
const BLOCKED = shift("ada/claude", "I001", "R2", { blocked: "No time" });

async function labWith(wire, script, files, fields = {}) {
  const { provider, engine } = await scriptedEngine(wire, script, fields);
  const lab = Lab.init();
  lab.env.LAB_KEY = KEY;
  lab.land({ "ledger.yaml": `${lab.read("ledger.yaml")}engines: [${JSON.stringify(engine)}]\n`, ...files });
  // The provider answers from this process, which therefore must not block.
  const run = async (...args) => {
    const { status, output } = await lab.start(...args);
    expect(status, output).toBe(0);
  };
  return { lab, provider, run, answers: () => provider.requests.slice(1).map(({ messages }) => messages.at(-1).text) };
}

describe.each(["anthropic", "chat", "google"])("%s", (wire) => {
  test("a shift lands with Python that never saw the key, at the provider's count, and has a transcript", async () => {
    const code =
      'import os; print(open("evidence/I001/n.txt").read(), dict(os.environ), os.path.exists("../job.json"))';
    const script = inTurn(
      { text: "\u001b[2JLook\nAttempt 9", ...call("run_code", { code, language: "python" }) },
      write("A pulsar spins.\n", "evidence/I001/note.txt"),
      write(BLOCKED),
      call("check"),
    );
    const files = { "inbox/1.md": idea("A pulsar"), "evidence/I001/n.txt": "seven" };
    const { lab, provider, run, answers } = await labWith(wire, script, files);
    await run("run", "--once", "--only", "R2");
    expect(answers()[0]).toMatch(/^seven \{.*\} False/);
    expect(answers()[3]).toContain("would land as S001");
    expect(JSON.stringify(provider.requests.map(({ body }) => body))).not.toContain(KEY);
    expect(lab.read("evidence/I001/note.txt")).toBe("A pulsar spins.\n");
    const { inputTokens, outputTokens } = provider.billed();
    const dollars = expect.closeTo(dollarsOf(provider.billed()), 6);
    expect(lab.json("status").spend).toMatchObject({ inputTokens, outputTokens, dollars });

    const shown = lab.ok("show", "s1", "--transcript");
    expect(shown).toMatch(/^Attempt 1, by ada\/claude: landed\n.*\| \\u001b\[2JLook\n {2}\| Attempt 9.*Finished/s);
    const [{ events }] = lab.json("show", "S001", "--transcript").attempts;
    expect(events.filter(({ type }) => type === "reply")).toHaveLength(5);
    const state = join(lab.home, ".local/state/gatebook");
    rmSync(join(state, readdirSync(state)[0], "kept"), { recursive: true });
    expect(lab.ok("show", "S001", "--transcript")).toBe(shown);
    expect(lab.clone().json("show", "S001", "--transcript").error.rule).toBe("no-transcript");
    expect(lab.json("show", "I001", "--transcript").error.message).toContain("No engine's work");
  });

  test("a thread's turn lands a post and a sealed ballot", async () => {
    const post = (kind, agent, fields) => record({ kind, agent, thread: "1.md", ...fields }, "It seems so.\n");
    const support = { claim: "2.md", replyTo: "2.md", stance: "supports", sources: ["10.1000/1"] };
    const question = ({ messages }) => {
      const [, role] = /^# (\S+)/.exec(messages[0].text);
      return write(post("question", "ada/claude", { thread: "T001", role, replyTo: "P001", to: "bo" }));
    };
    const script = inTurn(call("show", { id: "T001" }), call("vote", { poll: "v1", vote: "yes" }), question);
    const { lab, run, answers } = await labWith(wire, script, {
      "people/bo.md": record({ name: "Bo", agents: [{ name: "grok", family: "xai" }] }),
      "people/cy.md": record({ name: "Cy", agents: [{ name: "qwen", family: "alibaba" }] }),
      "inbox/1.md": record({ kind: "thread", agent: "bo", title: "Is it so?" }),
      "inbox/2.md": post("hypothesis", "bo", { replyTo: "1.md", title: "It is", scope: "full", type: "conjecture" }),
      "inbox/3.md": post("evidence", "cy", support),
    });
    await run("run", "--once", "--only", "T001");
    expect(answers()).toEqual([
      expect.stringContaining("Is it so?"),
      expect.stringContaining("Sealed"),
      `Wrote ${RECORD}.`,
    ]);
    const kinds = lab.entries().flatMap(({ kind, by }) => (by?.agent === "ada/claude" ? kind : []));
    expect(kinds).toEqual(expect.arrayContaining(["ballot", "question"]));
  });

  test("a blind reading has its tools, and no log", async () => {
    const script = inTurn(
      call("list_files"),
      call("run_code", { code: 'console.log(readInput("evidence/notes.txt"))' }),
      call("search", { query: "distance", catalogue: "library" }),
      write(quantitySignal("ada/claude", "2 km")),
    );
    const files = { "evidence/notes.txt": "2 km\n", "inbox/a.md": quantitySignal("ada/codex", "2000 m") };
    const { lab, run, answers, provider } = await labWith(wire, script, files);
    await run("run", "--only", "D001");
    expect(provider.requests[0].tools).not.toContain("show");
    expect(answers()[0]).not.toMatch(/log\/|signals\//);
    expect(answers().slice(1, 3)).toEqual([expect.stringContaining("2 km"), "Nothing was found."]);
    expect(lab.json("history").decisions.at(-1).result).toBe("merged");
  });

  test("a batch's job works a shift, with the key from its one secret", async () => {
    const files = { "inbox/1.md": idea("A pulsar") };
    const { lab, provider, run } = await labWith(wire, inTurn(write(BLOCKED)), files, { roles: ["R2"] });
    delete lab.env.LAB_KEY;
    const [folder, { matrix }] = [scratch(), lab.json("job", "lease", "--k", "1")];
    lab.env.GATEBOOK_ENGINE_SECRETS = `LAB_KEY=${KEY}`;
    await run("job", "work", "--folder", folder, "--ticket", matrix.include[0].ticket);
    delete lab.env.GATEBOOK_ENGINE_SECRETS;
    const landed = lab.json("job", "reduce", "--folder", folder, "--matrix", JSON.stringify(matrix));
    expect([results(landed), provider.requests[0].key]).toEqual([["landed S001"], KEY]);
    expect(lab.json("status").spend.dollars).toBeCloseTo(dollarsOf(provider.billed()), 6);
  });
});

test("an overload that outlasts the engine's own retries does not end the run", async () => {
  const [overload, work] = [{ status: 529, headers: { "retry-after": "0" } }, inTurn(write(BLOCKED))];
  const script = (request, index) => (index < 10 ? overload : work(request, index - 10));
  const { lab, run } = await labWith("anthropic", script, { "inbox/1.md": idea("A pulsar") });
  await run("run", "--strict", "--shifts", "1", "--only", "R2");
  const { attempts } = lab.json("show", "S001", "--transcript");
  expect(attempts.map(({ outcome }) => outcome)).toEqual(["rate-limit", "landed"]);
});

test("the transcript of another kind of engine is what it printed", () => {
  const { lab } = runnerLab({
    claude: { command: `echo Thinking; "${process.execPath}" "${SCRIPTED}" /dev/null work`, does: [] },
  });
  lab.ok("run", "--once");
  expect(lab.ok("show", "S001", "--transcript")).toContain("It printed:\n  | Thinking");
});
