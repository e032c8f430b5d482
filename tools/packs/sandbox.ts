// How a worker's code is run, and how it gets data, in this ledger's own settings.
import type { Idea } from "../conveyor/state.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import { listed } from "../core/wording.ts";
import type { PackSources } from "./sources.ts";
import { clipped, section } from "./text.ts";

const RUNTIMES_LISTED = 8;
const NO_SANDBOX =
  "has no sandbox on this machine, and cannot be run here. Write JavaScript instead, whatever your brief offers.";

/** `tests` is false for a turn in a thread, which has none. */
export function sandboxSection({ state, unavailable = [] }: PackSources, tests = rulesOf(state).tests): string {
  const { sandbox, runtimes } = policyOf(state);
  const others = runtimes.slice(0, RUNTIMES_LISTED).map(({ name, command, extensions = [], image, environment }) => {
    const endings = extensions.map((ending) => `\`.${ending.replace(/^\./, "")}\``);
    const named = listed([...endings, `\`runtime: ${name}\``], "or");
    if (unavailable.includes(name)) return `- ${clipped(named, 150)} ${NO_SANDBOX}`;
    const packages = image || environment ? "" : " It is the host's own, so count on its standard library alone.";
    const how = `is run by \`${command.join(" ")}\`, and opens an input by its path, such as \`evidence/data.csv\`.`;
    return `- ${clipped(`${named} ${how}`, 250)}${packages}`;
  });
  return section(
    "How your code is run",
    `In a sandbox with no network, where it can read only its declared inputs. Each run has ${sandbox.seconds} seconds of ` +
      `work, ${sandbox.memoryMiB} MiB of memory and ${sandbox.outputKiB} KiB of output.`,
    [
      '- `.js` is plain JavaScript in a slow interpreter, with no `require`, `fs` or `process`. `readInput("evidence/data.csv")` ' +
        "gives an input's text, and `console.log` prints. `Math.random` is seeded.",
      ...others,
    ].join("\n"),
    tests &&
      "A test's code prints one JSON object and nothing else. It is run up to seven times, with its controls, so keep a run to " +
        "a few seconds. It must print the same every time: seed all randomness, and print no clock. An input that is given by " +
        "address or digest goes by that name in JavaScript, and is `inputs/<its place, from 1>` elsewhere. List modules of your " +
        "own under `uses`, beside `code`.",
    tests &&
      "`gatebook replay ledger/inbox/record.md` runs all the code that your record names, and gives each number with its " +
        "threshold and what the control made of it. `gatebook replay <code> --input <file>` runs one script, from scratch/ too.",
  );
}

export function sourcesSection(agent: string, { id }: Idea): string {
  return section(
    "If you need more data",
    "A test must read a sourced file: one that an owner added or the reducer fetched. To have one fetched from an allowed " +
      "host, put a record like this beside your own, as ledger/inbox/source-1.md, and do not write the file yourself. " +
      "If you have no network, `gatebook check` then says that the work would wait, which is no fault: check the rest first.",
    `\`\`\`yaml\n---\nkind: source\nagent: ${agent}\nfile: evidence/${id}/table.csv\nurl: https://<an allowed host>/table.csv\n---\n\`\`\``,
  );
}
