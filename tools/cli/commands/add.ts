import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { GatebookError, wrongCall } from "../../core/diagnostic.ts";
import type { SourceRecord } from "../../core/generated/types.ts";
import { inputsOf } from "../../core/inputs.ts";
import { policyOf, rulesOf } from "../../core/state.ts";
import { counted } from "../../core/wording.ts";
import { sha256Hex } from "../../log/digest.ts";
import { writeRecord } from "../../records/record.ts";
import { knownId } from "../../report/why.ts";
import { agentFor, nextInboxPath, slugOf, writeNew } from "../../store/blank.ts";
import { fromRoot, LEDGER } from "../../store/log-files.ts";
import { type Ledger, openLedger } from "../../store/open.ts";
import { pathFrom } from "../../system/paths.ts";
import type { LibraryAddition } from "../add-library.ts";
import type { Call, Reply } from "../command.ts";
import { readNamedFile } from "../named-file.ts";
import { renderDiagnostic } from "../terminal.ts";

interface Options {
  from?: string;
  idea?: string;
  as?: string;
}

/** A source, and the bytes to copy to its `file` if that is not in the ledger's folder yet. */
type Addition = Pick<SourceRecord, "file" | "url"> & { bytes?: Uint8Array };

export async function run({ dir, args: named, options }: Call<Options>): Promise<Reply> {
  const ledger = openLedger(dir);
  if (!rulesOf(ledger.state).tests) {
    const message = `Sources and libraries need newer rules, and this ledger is on rules ${rulesOf(ledger.state).number}.`;
    throw new GatebookError({
      rule: "needs-upgrade",
      message,
      mend: "Run `gatebook upgrade`, or copy the file to ledger/evidence/.",
    });
  }
  const idea = options.idea && knownId(ledger.state, options.idea);
  if (idea && !ledger.state.ideas.get(idea))
    throw wrongCall(`${idea} is not an idea.`, "Give --idea an id such as I001.");
  const folder = idea ? `evidence/${idea}/` : "evidence/";
  const agent = agentFor(ledger, options.as);
  const from = options.from?.trim() || undefined;
  // Every argument is checked before anything is written.
  const libraries = await librariesAmong(named, dir, policyOf(ledger.state).limits.evidenceMiB);
  const args = named.filter((typed) => !libraries.has(typed));
  const additions = args.map((typed) =>
    /^https?:\/\//i.test(typed) ? addressed(typed, folder) : local(ledger, resolve(dir, typed), typed, folder),
  );
  if (!from && additions.some(({ url }) => !url)) {
    throw wrongCall("Say where the data came from.", 'Add --from "<the archive, the paper or the instrument>".');
  }
  const all = [...additions, ...libraries.values()];
  const twice = all.find(({ file }, index) => all.findIndex((other) => other.file === file) < index);
  if (twice) throw wrongCall(`Two of these would be ${twice.file}.`, "Rename one, or add them to different ideas.");

  const added = additions.map(({ bytes, ...source }) => {
    if (bytes) writeNew(ledger.root, source.file, bytes);
    const path = nextInboxPath(ledger.root, `source ${basename(source.file)}`);
    writeNew(ledger.root, path, writeRecord({ kind: "source", agent, from, ...source }, ""));
    return { ...source, record: fromRoot(path) };
  });
  const lines = added.map(
    ({ file, url, record }) => `Wrote ${record}, for ${file}${url ? ", which the reducer will fetch" : ""}`,
  );
  const written = [...libraries.values()].map(({ file, text, entries, diagnostics }) => {
    mkdirSync(dirname(join(ledger.root, LEDGER, file)), { recursive: true });
    // It takes the place of an earlier export of the same name, which stays in git's history.
    writeFileSync(join(ledger.root, LEDGER, file), text);
    lines.push(...diagnostics.map(renderDiagnostic), `Wrote ${fromRoot(file)}, with ${counted(entries, "work")}`);
    return { file, entries, diagnostics };
  });
  const text = [...lines, "Run `gatebook reduce` to land it."].join("\n");
  return { json: { sources: added, libraries: written }, text };
}

/** By the name that was typed. The parsers are loaded only if one of the files may be a bibliography. */
async function librariesAmong(named: string[], dir: string, mostMiB: number): Promise<Map<string, LibraryAddition>> {
  const candidates = named.filter((typed) => /^(?!https?:\/\/).*\.(?:bib|bibtex|ris|json)$/i.test(typed));
  const found = candidates.filter((typed) => !/\.json$/i.test(typed) || existsSync(resolve(dir, typed)));
  if (!found.length) return new Map();
  const { libraryFrom } = await import("../add-library.ts");
  return new Map(
    found.flatMap((typed) => {
      const bytes = readNamedFile(resolve(dir, typed), mostMiB * 1024, "Name a BibTeX, RIS or CSL-JSON file.");
      const library = libraryFrom(typed, bytes);
      return library ? [[typed, library] as const] : [];
    }),
  );
}

/** The last step of an address is its file's name. Two queries of one service differ only after that. */
function addressed(url: string, folder: string): Addition {
  if (!URL.canParse(url)) throw wrongCall(`${url} is not an address.`, "Put it in quotes, with no spaces.");
  const { pathname, search, hostname } = new URL(url);
  const last = basename(pathname);
  const isPlain = !search && /^\w[\w.+-]{0,99}\w$/.test(last);
  return { url, file: folder + (isPlain ? last : `${slugOf(last || hostname)}-${sha256Hex(url).slice(0, 8)}`) };
}

function local({ root, state, read }: Ledger, place: string, typed: string, folder: string): Addition {
  const found = [place, join(root, LEDGER, typed)].find((each) => existsSync(each));
  const [cached] = inputsOf({ inputs: [typed] });
  if (!found && cached?.sha256) return { file: cached.sha256 };
  const mend = "Name a data file. Keep one that is too large for git with `gatebook cache`, and add its digest.";
  const bytes = readNamedFile(found ?? place, policyOf(state).limits.evidenceMiB * 1024, mend);
  const inside = pathFrom(join(root, LEDGER), found ?? place);
  if (inside.startsWith("evidence/")) return { file: inside };
  const file = folder + basename(place).normalize();
  const there = read(file);
  if (there && !there.equals(bytes))
    throw wrongCall(`The ledger has another file at ${file}.`, "Give this one another name: evidence never changes.");
  return there ? { file } : { file, bytes };
}
