import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

const SLOW = ["test/system/**", "test/faults/**"];

/** Files that replace a module or the platform's name share no modules with others: a module keeps what it saw as it loaded. */
const MOCKING = readdirSync(new URL("test", import.meta.url), { recursive: true })
  .map((name) => `test/${name.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".test.ts"))
  .filter((path) => /vi\.mock\(|defineProperty\(process/.test(readFileSync(new URL(path, import.meta.url), "utf8")));

// `npm test` runs `core` and `mocking`, which need only Node and git. `system` needs programs that `.ci/run` installs,
// such as a browser, or is slow by nature. `faults` kills, starves and races the reducer, which takes minutes.
export default defineConfig({
  test: {
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 300_000,
    setupFiles: ["test/support/each-file.ts"],
    // Node loads what tsc made as it is, which is quicker than Vite's rewriting of it.
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      { name: "core", include: ["test/**/*.test.ts"], exclude: [...SLOW, ...MOCKING], isolate: false },
      { name: "mocking", include: MOCKING, exclude: SLOW },
      { name: "faults", include: ["test/faults/**/*.test.ts"], env: { GATEBOOK_TEST_PROCESSES: "1" } },
      { name: "system", include: ["test/system/**/*.test.ts"] },
    ].map((test) => ({ extends: true, test })),
  },
});
