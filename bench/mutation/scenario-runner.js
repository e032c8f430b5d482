// A test runner for Stryker that plays the scenarios in its own process. Starting vitest for each mutant would take days.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

globalThis.__stryker__ ??= {};
const stryker = globalThis.__stryker__;

const REMEMBERED_RECORDS = {
  name: "remembered-records",
  setup({ onResolve }) {
    const path = resolve("bench/mutation/remembered-records.js");
    onResolve({ filter: /records\/record\.ts$/ }, ({ importer }) => (importer === path ? undefined : { path }));
  },
};

class ScenarioRunner {
  #player;
  /** When each scenario last killed a mutant. */
  #kills = new Map();

  capabilities() {
    return { reloadEnvironment: false };
  }

  async init() {
    // Beside the sandbox's worker, which the bundle finds by a relative path.
    const outfile = resolve(`dist/sandbox/scenarios-${process.pid}.js`);
    const entryPoints = ["test/scenarios/play.ts"];
    await build({
      absWorkingDir: process.cwd(),
      entryPoints,
      outfile,
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
      plugins: [REMEMBERED_RECORDS],
    });
    this.#player = await import(pathToFileURL(outfile));
  }

  async dryRun() {
    const tests = [];
    for (const name of this.#player.SCRIPTS) {
      stryker.currentTestId = name;
      const start = performance.now();
      const failureMessage = await this.#failureOf(name);
      // Stryker's TestStatus: 0 is success, 1 failure.
      tests.push({
        id: name,
        name,
        status: failureMessage ? 1 : 0,
        failureMessage,
        timeSpentMs: performance.now() - start,
      });
    }
    stryker.currentTestId = undefined;
    return { status: "complete", tests, mutantCoverage: stryker.mutantCoverage };
  }

  async mutantRun({ activeMutant, testFilter = this.#player.SCRIPTS, hitLimit }) {
    Object.assign(stryker, { activeMutant: activeMutant.id, hitLimit, hitCount: 0 });
    // Neighbouring mutants tend to fall to the same scenario.
    const names = testFilter.toSorted((a, b) => (this.#kills.get(b) ?? 0) - (this.#kills.get(a) ?? 0));
    for (const [index, name] of names.entries()) {
      const failureMessage = await this.#failureOf(name);
      if (!failureMessage) continue;
      this.#kills.set(name, performance.now());
      return { status: "killed", killedBy: [name], failureMessage, nrOfTests: index + 1 };
    }
    return { status: "survived", nrOfTests: names.length };
  }

  async #failureOf(name) {
    const { playScript, pathOf } = this.#player;
    try {
      return (await playScript(name)) === readFileSync(pathOf(name), "utf8") ? undefined : "The ledger says otherwise.";
    } catch (error) {
      return String(error).slice(0, 200);
    }
  }
}

export const strykerPlugins = [{ kind: "TestRunner", name: "scenarios", injectableClass: ScenarioRunner }];
