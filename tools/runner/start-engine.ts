import { join } from "node:path";
import type { Engine } from "../core/generated/types.ts";
import { startAttempt } from "../engines/attempt.ts";
import { workerEnvironment } from "../engines/environment.ts";
import { launchOf } from "../engines/launch.ts";
import { REPORT_FILE } from "../engines/watch.ts";
import { PACK_FILE, put, putGatebook } from "./scratch.ts";

export interface Start {
  /** Where the engine's `./` is sought. */
  root: string;
  /** The attempt's own folder, which the worker does not work in. */
  folder: string;
  cwd: string;
  /** Whether `cwd` is a scratch copy. */
  isCopy?: boolean;
  prompt: string;
  seconds: number;
  /** What it may spend, where a cap is set. */
  dollars?: number;
  variables: Record<string, string>;
}

/** `onReady` is called last thing before the engine starts. */
export function startEngine(
  engine: Engine,
  { root, folder, cwd, isCopy, prompt, seconds, dollars, variables }: Start,
  onReady?: () => void,
): void {
  const launch = launchOf(engine, root, { dollars, copy: isCopy ? cwd : undefined });
  const { argv, declared, ownFolder } = launch;
  const startsIn = ownFolder ? join(folder, "settings") : cwd;
  for (const [path, text] of Object.entries(ownFolder ?? {})) put(startsIn, path, text);
  // The pack and the PATH lie outside the copy, where a worker could plant a link or a program.
  const input = join(folder, PACK_FILE);
  put(folder, PACK_FILE, prompt);
  const env = {
    ...workerEnvironment(declared, process.env, putGatebook(folder)),
    ...launch.env,
    ...variables,
    GATEBOOK_PACK: input,
    GATEBOOK_SECONDS: String(seconds),
    GATEBOOK_REPORT: join(folder, REPORT_FILE),
    ...(dollars !== undefined && { GATEBOOK_DOLLARS: String(dollars) }),
  };
  onReady?.();
  const limit = launch.limit && { source: launch.limit.source, flags: launch.limit.flags };
  startAttempt(folder, { argv, cwd: startsIn, input, seconds, limit, preset: engine.preset }, env);
}
