import { defineConfig } from "vitest/config";

// `core` needs only Node and git. `system` needs programs that `.ci/run` installs, such as a browser.
// `faults` kills, starves and races the reducer, which takes minutes.
export default defineConfig({
  test: {
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: { name: "core", include: ["test/**/*.test.ts"], exclude: ["test/system/**", "test/faults/**"] },
      },
      { extends: true, test: { name: "faults", include: ["test/faults/**/*.test.ts"] } },
      { extends: true, test: { name: "system", include: ["test/system/**/*.test.ts"] } },
    ],
  },
});
