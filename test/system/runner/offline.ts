// The only way in which tests start a real agent CLI: with an empty home folder, a made-up key, and a network
// namespace that holds nothing but loopback and the scripted provider.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { scratch } from "../../support/scratch.ts";
import type { Outcome, Plan } from "./offline-driver.ts";

/** Where `.ci/run` has installed them. They are kept off the PATH, where another test could start one. */
export const AGENT_CLIS = process.env.GATEBOOK_AGENT_CLIS ?? "";
export const KEY = "made-up-key-0123456789";

/** Settings for the whole machine, and its services' sockets. */
const HIDDEN = ["/etc/claude-code", "/etc/codex", "/etc/gemini-cli", "/etc/opencode", "/run"];

/** What a user would set to put each CLI behind a gateway, and to have it retry less. `home` holds settings, by path in the home folder. */
export const POINTED = {
  claude: {
    model: "claude-sonnet-4-5",
    env: { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: "http://provider", CLAUDE_CODE_MAX_RETRIES: "4" },
    home: {},
  },
  codex: {
    model: "scripted",
    env: { CODEX_API_KEY: KEY },
    home: {
      ".codex/config.toml": `model_provider = "scripted"
[model_providers.scripted]
name = "Scripted"
base_url = "http://provider/v1"
env_key = "CODEX_API_KEY"
request_max_retries = 1
stream_max_retries = 1`,
    },
  },
  gemini: {
    model: "gemini-2.5-pro",
    env: { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: "http://provider" },
    home: {
      ".gemini/settings.json": JSON.stringify({
        general: { maxAttempts: 1 },
        security: { auth: { selectedType: "gemini-api-key" } },
      }),
    },
  },
  opencode: {
    model: "scripted/one",
    env: { SCRIPTED_KEY: KEY },
    home: {
      ".config/opencode/opencode.json": JSON.stringify({
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: "http://provider/v1", apiKey: "{env:SCRIPTED_KEY}" },
            models: { one: { cost: { input: 1, output: 4, cache_read: 0.1 } } },
          },
        },
      }),
    },
  },
};

export type Cli = keyof typeof POINTED;

let driver: string | undefined;

function builtDriver() {
  const outfile = join(scratch(), "driver.mjs");
  const entryPoints = [fileURLToPath(new URL("offline-driver.ts", import.meta.url))];
  buildSync({ entryPoints, outfile, bundle: true, platform: "node", format: "esm" });
  return outfile;
}

/** What a machine may lack. */
export type Lacking = "key" | "user namespaces";

export async function runOffline(cli: Cli, plan: Omit<Plan, "files">, lacking?: Lacking): Promise<Outcome> {
  driver ??= builtDriver();
  const home = scratch();
  const PATH = [join(AGENT_CLIS, "bin"), process.env.PATH].join(delimiter);
  const pointed = Object.entries(POINTED[cli].env).filter(([, value]) => lacking !== "key" || value !== KEY);
  const env = { ...plan.env, ...Object.fromEntries(pointed), HOME: home, PATH };
  const files = Object.fromEntries(Object.entries(POINTED[cli].home).map(([path, text]) => [join(home, path), text]));
  const walls = [
    ...["--unshare-net", "--die-with-parent", "--dev-bind", "/", "/"],
    ...(lacking === "user namespaces" ? ["--unshare-user", "--disable-userns"] : []),
    ...HIDDEN.filter((path) => existsSync(path)).flatMap((path) => ["--tmpfs", path]),
  ];
  const child = spawn("bwrap", [...walls, process.execPath, driver], { env: { PATH: process.env.PATH } });
  child.stdin.end(JSON.stringify({ ...plan, env, files }));
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr)]);
  if (!stdout) throw new Error(`The scripted provider did not run:\n${stderr}`);
  return JSON.parse(stdout);
}
