// An engine's output on disk. Of a very long one, the start and the end are kept: a CLI's report comes last.
import { appendFileSync, openSync } from "node:fs";

/** Starts each line that an agent CLI wrote to standard error. */
export const STDERR_MARK = "stderr: ";
/** A line that stands for the part that was left out. */
export const GAP = "\n[Gatebook left out the middle of this output.]\n";

const KEPT_START = 16 * 2 ** 20;
const KEPT_END = 4 * 2 ** 20;

export class OutputLog {
  readonly #file: number;
  #written = 0;
  #held: Buffer[] = [];
  #heldBytes = 0;
  #hasGap = false;

  constructor(path: string) {
    this.#file = openSync(path, "a", 0o600);
  }

  /** A piece is kept or left out whole. */
  add(piece: Buffer): void {
    if (this.#written < KEPT_START) {
      appendFileSync(this.#file, piece);
      this.#written += piece.length;
      return;
    }
    this.#held.push(piece);
    this.#heldBytes += piece.length;
    if (this.#heldBytes < 2 * KEPT_END) return;
    let dropped = 0;
    for (const { length } of this.#held) {
      if (this.#heldBytes - length < KEPT_END) break;
      this.#heldBytes -= length;
      dropped++;
    }
    this.#held.splice(0, dropped);
    this.#hasGap ||= dropped > 0;
  }

  end(): void {
    appendFileSync(this.#file, Buffer.concat([Buffer.from(this.#hasGap ? GAP : ""), ...this.#held]));
  }
}

/** Gathers a stream's text into whole lines, so that two streams can share a log. `end` gives the unfinished last. */
export function lineReader(onLine: (line: string) => void): { add(text: string): void; end(): void } {
  let open = "";
  return {
    add(text) {
      const [first = "", ...rest] = text.split("\n");
      const lines = [open.length < KEPT_START ? open + first : open, ...rest];
      open = lines.pop() ?? "";
      for (const line of lines) onLine(line);
    },
    end() {
      if (open) onLine(open);
    },
  };
}
