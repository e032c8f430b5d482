// Starting Node and loading Gatebook is most of what a small command costs, so tests hand their commands to a process
// that has done both already: command-host.js.
import { execFileSync, spawn } from "node:child_process";
import { closeSync, mkdtempSync, openSync, read, readSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export interface Request {
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** The status is null if the command was killed. */
export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
  output: string;
}

const HOST = fileURLToPath(new URL("command-host.js", import.meta.url));
const KILLED: Finished = { status: null, stdout: "", stderr: "", output: "" };

let idle: Host | undefined;

/** Blocks until the command has finished. */
export function runInHost(request: Request) {
  const host = send(request);
  for (;;) {
    const finished = host.received(readSync(host.replies, host.buffer));
    if (finished) return finished;
  }
}

/** Commands that overlap get a host each, so they race as separate processes. */
export async function startInHost(request: Request) {
  const host = send(request);
  for (;;) {
    const { bytesRead } = await promisify(read)(host.replies, host.buffer, 0, host.buffer.length, null);
    const finished = host.received(bytesRead);
    if (finished) return { status: finished.status, output: finished.output };
  }
}

function send(request: Request) {
  const host = idle ?? new Host();
  idle = undefined;
  host.requests.write(`${JSON.stringify(request)}\n`);
  return host;
}

/** It ends when its standard input does, and so never outlives the tests. */
class Host {
  readonly requests: Socket;
  readonly replies: number;
  readonly buffer = Buffer.alloc(2 ** 16);
  #chunks: Buffer[] = [];

  constructor() {
    const { reading, writing } = blockingPipe();
    // A shell reaps a killed host at once. A test that is blocked cannot, and the host's id would seem to be in use.
    const child = spawn("/bin/sh", ["-c", '"$0" "$1"; exit', process.execPath, HOST], {
      env: {},
      stdio: ["pipe", "ignore", "inherit", writing],
    });
    closeSync(writing);
    child.unref();
    this.replies = reading;
    this.requests = (child.stdin as Socket).unref();
  }

  /** Takes what was just read into the buffer, and gives the reply once it is whole. */
  received(count: number): Finished | undefined {
    if (count === 0) {
      this.#close();
      return KILLED;
    }
    this.#chunks.push(Buffer.from(this.buffer.subarray(0, count)));
    if (this.buffer[count - 1] !== "\n".charCodeAt(0)) return undefined;
    if (idle) this.#close();
    else idle = this;
    return JSON.parse(Buffer.concat(this.#chunks.splice(0)).toString());
  }

  #close() {
    this.requests.destroy();
    closeSync(this.replies);
  }
}

/** Node's own pipes cannot be read synchronously. A named one can. */
function blockingPipe() {
  const folder = mkdtempSync(join(tmpdir(), "gatebook-pipe-"));
  const path = join(folder, "replies");
  execFileSync("mkfifo", [path]);
  // Opened for both, so that neither call waits for the other end.
  const writing = openSync(path, "r+");
  const reading = openSync(path, "r");
  rmSync(folder, { recursive: true });
  return { reading, writing };
}
