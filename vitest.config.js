import { defineConfig } from "vitest/config";

// `core` needs only Node and git. `system` needs programs that `.ci/run` installs, such as a browser,
// or is slow by nature.
// `faults` kills, starves and races the reducer, which takes minutes.
export default defineConfig({
  test: {
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 300_000,
    setupFiles: ["test/support/each-file.ts"],
    // Node loads what tsc made as it is, which is quicker to load and to run than Vite's rewriting of it.
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      {
        extends: true,
        test: {
          name: "core",
          isolate: false,
          include: ["test/**/*.test.ts"],
          exclude: ["test/system/**", "test/faults/**"],
        },
      },
      {
        extends: true,
        test: { name: "faults", env: { GATEBOOK_TEST_PROCESSES: "1" }, include: ["test/faults/**/*.test.ts"] },
      },
      { extends: true, test: { name: "system", include: ["test/system/**/*.test.ts"] } },
    ],
  },
});
