import { libraryFiles } from "../conveyor/library.ts";
import type { Idea } from "../conveyor/state.ts";
import { searchWorks, worksIn } from "../core/library.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import { counted, listed } from "../core/wording.ts";
import { workInWords } from "../core/work-words.ts";
import type { PackSources } from "./sources.ts";
import { asData, clipped, section } from "./text.ts";

const WORKS_LISTED = 20;

export function librarySection({ state, read }: PackSources, agent: string, idea: Idea): string {
  if (!rulesOf(state).references) return "";
  const works = worksIn(libraryFiles(state).map(({ path }) => read(path)));
  for (const { key, work } of state.references.values()) works.set(key, work);
  const nearest = searchWorks(works, idea.title, WORKS_LISTED).flatMap(({ key }) => key ?? []);
  const keys = [...new Set([...(idea.draft?.cites ?? []), ...nearest, ...[...works.keys()].slice(-WORKS_LISTED)])];
  const lines = keys.slice(0, WORKS_LISTED).flatMap((key) => {
    const work = works.get(key);
    return work ? `- @${key}: ${clipped(workInWords(work), 300)}` : [];
  });
  const catalogues = listed(policyOf(state).catalogues.map(({ name }) => name));
  return section(
    "The library",
    `It holds ${counted(works.size, "work")}. \`gatebook search --catalogue library <words>\` searches it, and ` +
      `\`gatebook search <words>\` the lab's catalogues: ${catalogues}. To add a work, put a record like this beside your ` +
      "own, as ledger/inbox/reference-1.md. The reducer looks it up, and refuses your shift if the identifier or the title is wrong.",
    `\`\`\`yaml\n---\nkind: reference\nagent: ${agent}\nkey: author2020\ndoi: <its DOI>   # or arxiv: <its id>\ntitle: <its title>\n---\n\`\`\``,
    lines.length > 0 && asData(lines.join("\n"), 7000, "`gatebook search --catalogue library`"),
  );
}
