// Test files share a process and its modules, so each clears up after itself.
import { afterAll, vi } from "vitest";
import { removeScratchFolders } from "./scratch.ts";

afterAll(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  removeScratchFolders();
});
