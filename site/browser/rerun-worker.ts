import type { Program } from "#tools/core/run";
import { runInQuickJs } from "#tools/sandbox/quickjs";
import type { Report } from "#tools/sandbox/worker";

const report = (message: Report): void => postMessage(message);

addEventListener("message", ({ data }: MessageEvent<Program>) => {
  runInQuickJs(data, {
    started: () => report({ is: "started" }),
    overran: (result) => report({ is: "overran", result }),
  }).then((result) => report({ is: "finished", result }), reportError);
});
