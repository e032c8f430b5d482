import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { runInHost, startInHost } from "./command-hosts.ts";
import { scratch } from "./scratch.ts";

export { scratch };

export const CLI = fileURLToPath(new URL("../../dist/bin/gatebook.js", import.meta.url));

export const IS_WINDOWS = process.platform === "win32";

/** These read standard input, or go on after they have replied. */
const NEED_A_PROCESS = ["serve", "mcp", "example"];

/** A record's text. JSON is YAML, so nested fields need no indenting. */
export function record(fields: Record<string, unknown>, body = "") {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  return `---\n${lines.join("")}---\n${body}`;
}

export const idea = (title: string, agent = "ada") => record({ kind: "idea", agent, title }, `Is ${title} so?\n`);

export const shift = (agent: string, idea: string, role: string, fields = {}) =>
  record({
    kind: "shift",
    agent,
    idea,
    role,
    handoff: { done: "Worked", found: "Something", next: "Go on" },
    ...fields,
  });

/** Each submission of a `--json` reply in a word or three, such as "landed I001 S001". */
export const results = ({ submissions }) => submissions.map(({ result, ids }) => [result, ...ids].join(" "));

/** A scratch repository driven through the built command line, with a home of its own and no git identity in it. */
export class Lab {
  readonly env: NodeJS.ProcessEnv;

  constructor(
    readonly dir = join(scratch(), "lab"),
    readonly home = scratch(),
  ) {
    mkdirSync(dir, { recursive: true });
    this.env = { PATH: process.env.PATH, HOME: home, XDG_CONFIG_HOME: join(home, "config"), GIT_CONFIG_NOSYSTEM: "1" };
    if (IS_WINDOWS) Object.assign(this.env, { USERPROFILE: home });
  }

  /** A ledger owned by ada, whose agents claude, codex and gemini are of three families. */
  static init(dir?: string, { workflows = false, rules = 1 } = {}) {
    const lab = new Lab(dir);
    const agents = ["claude:anthropic", "codex:openai", "gemini:google"].flatMap((agent) => ["--agent", agent]);
    const flags = [...(workflows ? [] : ["--no-workflows"]), ...(rules === 1 ? [] : ["--rules", String(rules)])];
    lab.ok("init", "--owner", "ada", "--email", "ada@example.org", ...agents, ...flags);
    return lab;
  }

  run(...args: string[]) {
    return this.#needsProcess(args) ? this.runProcess(...args) : runInHost({ args, cwd: this.dir, env: this.env });
  }

  /** As `run`, but always in a new process of the package's `bin`. */
  runProcess(...args: string[]) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], this.#options());
    return { status, stdout, stderr, output: stdout + stderr };
  }

  /** As `run`, beside other processes. */
  start(...args: string[]) {
    return this.#needsProcess(args) ? this.startProcess(...args) : startInHost({ args, cwd: this.dir, env: this.env });
  }

  startProcess(...args: string[]) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd: this.dir, env: this.env, stdio: "pipe" });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
    return new Promise<{ status: number | null; output: string }>((done) => {
      child.on("close", (status) => done({ status, output }));
    });
  }

  /** Runs a command that must succeed, and gives what it printed. */
  ok(...args: string[]) {
    const { status, stdout, output } = this.run(...args);
    if (status !== 0) throw new Error(`gatebook ${args.join(" ")} exited with ${status}:\n${output}`);
    return stdout;
  }

  json(...args: string[]) {
    return JSON.parse(this.run(...args, "--json").stdout);
  }

  /** Writes files under `ledger/`, reduces them, and gives the result of a submission that must land. */
  land(files: Record<string, string | Uint8Array>) {
    return JSON.parse(this.write(files).ok("reduce", "--json")).submissions.at(-1);
  }

  /** Runs git as ada. */
  git(...args: string[]) {
    const identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.org"];
    const { status, stdout, stderr } = spawnSync("git", [...identity, ...args], this.#options());
    if (status !== 0) throw new Error(`git ${args.join(" ")} exited with ${status}:\n${stderr}`);
    return stdout.trimEnd();
  }

  commit(message: string, email = "ada@example.org") {
    this.git("add", "--all");
    this.git("commit", "--quiet", `--author=Someone <${email}>`, "-m", message);
    return this.git("rev-parse", "HEAD");
  }

  /** Commits files under `ledger/` on a new branch, and goes back. */
  branch(name: string, files: Record<string, string | Uint8Array>) {
    this.git("switch", "--quiet", "--create", name);
    this.write(files).commit(name);
    this.git("switch", "--quiet", "-");
    return name;
  }

  /** Pushes to a new bare repository, which becomes the upstream. */
  publish() {
    const upstream = join(scratch(), "upstream.git");
    this.git("init", "--quiet", "--bare", "--initial-branch=main", upstream);
    // Or git would still be packing it in the background when the test removes it.
    this.git("-C", upstream, "config", "receive.autogc", "false");
    this.git("remote", "add", "origin", upstream);
    this.git("push", "--quiet", "--set-upstream", "origin", "main");
    return upstream;
  }

  /** A clone that shares this lab's home, and so its key, unless it is given another. */
  clone({ from = this.dir, home = this.home, flags = [] as string[] } = {}) {
    const lab = new Lab(undefined, home);
    lab.git("clone", "--quiet", ...flags, from, ".");
    return lab;
  }

  keyFiles() {
    const folder = join(this.home, "config", "gatebook");
    return readdirSync(folder).map((name) => join(folder, name));
  }

  path(file: string) {
    return join(this.dir, "ledger", file);
  }

  write(files: Record<string, string | Uint8Array>) {
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), content);
    }
    return this;
  }

  read(file: string) {
    return readFileSync(this.path(file), "utf8");
  }

  has(file: string) {
    return existsSync(this.path(file));
  }

  entries() {
    const files = readdirSync(this.path("log")).filter((name) => name.endsWith(".jsonl"));
    return files.flatMap((name) => this.read(`log/${name}`).trimEnd().split("\n")).map((line) => JSON.parse(line));
  }

  /** The title of each idea that has landed, in order. */
  titles() {
    return this.entries().flatMap(({ kind, data }) => (kind === "idea" ? [data.title] : []));
  }

  #needsProcess(args: string[]) {
    const isReadAtStart = (name: string) => /^(NODE_|LD_|LC_|LANG$|TZ$)/.test(name);
    return (
      // A command host needs a named pipe and /bin/sh.
      IS_WINDOWS ||
      process.env.GATEBOOK_TEST_PROCESSES === "1" ||
      NEED_A_PROCESS.includes(args[0] === "-C" ? args[2] : args[0]) ||
      Object.keys(this.env).some(isReadAtStart)
    );
  }

  #options() {
    return { cwd: this.dir, env: this.env, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  }
}
