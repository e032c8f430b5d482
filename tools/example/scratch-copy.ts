// A scripted agent's scratch copy: the files that it writes, and the tests that it computes.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Idea } from "../conveyor/state.ts";
import type { Author, ResultField } from "../core/generated/types.ts";
import type { State } from "../ledger/state.ts";
import { LEDGER } from "../store/log-files.ts";
import type { Design } from "./model.ts";
import { archiveText, TARGETS, type Target, titleOf } from "./targets.ts";
import { type ExampleTest, PROGRAMS, programText, type TestName, testsOf } from "./tests.ts";

export function read(path: string): string {
  return readFileSync(join(LEDGER, path), "utf8");
}

export function write(path: string, text: string): void {
  mkdirSync(dirname(join(LEDGER, path)), { recursive: true });
  writeFileSync(join(LEDGER, path), text);
}

export class ScratchCopy {
  readonly target: Target;
  readonly design: Design;
  readonly tests: ExampleTest[];

  constructor(
    readonly state: State,
    readonly idea: Idea,
    readonly by: Author,
  ) {
    const target = TARGETS.find((each) => titleOf(each) === idea.title);
    if (!target) throw new Error(`the script knows nothing of ${idea.id}`);
    this.target = target;
    // The one repair that the script knows is an aperture that leaves the neighbour outside.
    const apertureArcsec = idea.repairs ? Math.floor(target.neighbour.arcsec * 0.75) : target.design.apertureArcsec;
    this.design = { ...target.design, apertureArcsec };
    this.tests = testsOf(target, this.design);
  }

  /** Runs a test's calculation here, to five figures. */
  compute(name: TestName): { value: number; met: boolean } {
    const { fact, atLeast = -Infinity, atMost = Infinity } = this.#test(name);
    const facts: Record<string, number> = PROGRAMS[name].first[0](this.target, this.design, archiveText());
    const value = Number(facts[fact]?.toPrecision(5));
    return { value, met: value >= atLeast && value <= atMost };
  }

  /** Leaves a program for the reducer to run in the sandbox. */
  result(name: TestName, program: "first" | "second", file: string = name): ResultField & { code: string } {
    const code = `evidence/${this.idea.id}/${file}-${this.idea.repairs + 1}-${this.by.family}.js`;
    write(code, programText(PROGRAMS[name][program], this.target.target, this.design, this.#test(name).inputs));
    return { test: name, code };
  }

  #test(name: TestName): ExampleTest {
    return this.tests.find((test) => test.name === name) as ExampleTest;
  }
}
