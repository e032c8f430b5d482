// The page knows more commands than a template's TeX may. TeX stops at its first fault, so the formula that it was
// setting is put down as code, and TeX runs again.
const MOST_RUNS = 10;

export class RefusedFormulas {
  readonly #formulas = new Set<string>();
  readonly #commands = new Set<string>();
  #runs = 0;

  has(tex: string): boolean {
    return this.#formulas.has(tex) || (tex.match(/\\[a-zA-Z]+/g) ?? []).some((command) => this.#commands.has(command));
  }

  /** Whether the log shows a fault inside one of these formulas. */
  learnFrom(log: string, formulas: string[]): boolean {
    const fault = /^! (.*)\n(.*)/m.exec(log);
    if (!fault) return false;
    const index = Number([...log.slice(0, fault.index).matchAll(/^formula (\d+|done)$/gm)].at(-1)?.[1]);
    const tex = formulas[index];
    if (tex === undefined) return false;
    // Each run takes seconds, so the last gives up on every formula that TeX has not reached.
    for (const each of ++this.#runs < MOST_RUNS ? [tex] : formulas.slice(index)) this.#formulas.add(each);
    const command = fault[1]?.startsWith("Undefined control sequence") && /\\[a-zA-Z]+(?=\s*$)/.exec(fault[2] ?? "");
    if (command) this.#commands.add(command[0]);
    return true;
  }
}
