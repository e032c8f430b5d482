import { defineConfig } from "vitest/config";

// `core` needs only Node and git. `system` needs programs that `.ci/run` installs, such as a browser.
export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      { extends: true, test: { name: "core", include: ["test/**/*.test.ts"], exclude: ["test/system/**"] } },
      { extends: true, test: { name: "system", include: ["test/system/**/*.test.ts"] } },
    ],
  },
});
