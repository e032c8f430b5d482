// Someone who types what the manual says: a shell in a lab, with `gatebook` on the PATH.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CLI, Lab, scratch } from "./lab.ts";
import { ROOT } from "./manual.ts";

export class Reader extends Lab {
  readonly #bin = scratch();

  /** Works in `~/my-lab`, which is empty or a copy of a prepared lab. */
  constructor(prepared?: Lab) {
    const home = scratch();
    if (prepared) cpSync(prepared.home, home, { recursive: true });
    super(join(home, "my-lab"), home);
    this.env.PATH = `${this.#bin}:${this.env.PATH}`;
    this.install("gatebook", `exec "${process.execPath}" "${CLI}" "$@"`);
  }

  /** Puts a shell script on the PATH, in front of any real program of that name. */
  install(name: string, script: string) {
    writeFileSync(join(this.#bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return this;
  }

  /** Writes files by their paths from the lab's folder. */
  put(files: Record<string, string>) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.dir, path)), { recursive: true });
      writeFileSync(join(this.dir, path), text);
    }
    return this;
  }

  /** `$EDITOR` will save this text over the one file that it is given, which must exist. */
  willType(text: string) {
    Object.assign(this.env, { EDITOR: "editor", TYPED: text });
    return this.install("editor", '[ $# = 1 ] && [ -f "$1" ] && printf %s "$TYPED" > "$1"');
  }

  /** Runs commands, every one of which must succeed, and gives what they printed. */
  sh(script: string, ...args: string[]) {
    return this.#start(script, args).ended;
  }

  /** Runs commands of which the last serves a site, and gives what they printed and the site's front page. */
  async browse(script: string) {
    const { child, ended, printed } = this.#start(script, []);
    const address = new Promise<string>((found) =>
      child.stdout.on("data", () => printed().replace(/http:\/\/(localhost|127\.0\.0\.1):\d+\S*/, found)),
    );
    try {
      const url = await Promise.race([address, ended.then((text) => Promise.reject(new Error(`No server:\n${text}`)))]);
      return { printed: printed(), page: await (await fetch(url)).text() };
    } finally {
      if (child.exitCode === null) process.kill(-child.pid, "SIGTERM");
    }
  }

  /** Runs a module in the home folder, where the package is installed. */
  node(source: string) {
    mkdirSync(join(this.home, "node_modules"));
    symlinkSync(ROOT, join(this.home, "node_modules/gatebook"));
    writeFileSync(join(this.home, "example.mjs"), source);
    return this.sh(`cd ~\n"${process.execPath}" example.mjs`);
  }

  #start(script: string, args: string[]) {
    if (/https:\/\//.test(script)) throw new Error(`Point this at a server of the test's own:\n${script}`);
    // `set -e` forgives a failure on the left of `&&`, and a reader would not.
    const strict = script.replaceAll(" && ", " || exit; ");
    const options = { cwd: this.dir, env: this.env, detached: true, stdio: ["ignore", "pipe", "pipe"] };
    const child = spawn("bash", ["--norc", "-euo", "pipefail", "-c", strict, "bash", ...args], options);
    let [stdout, stderr] = ["", ""];
    child.stdout.on("data", (chunk) => (stdout += chunk));
    child.stderr.on("data", (chunk) => (stderr += chunk));
    const ended = once(child, "close").then(([status]) => {
      if (status !== 0) throw new Error(`${script}\nexited with ${status}:\n${stdout}${stderr}`);
      return stdout;
    });
    return { child, ended, printed: () => stdout };
  }
}
