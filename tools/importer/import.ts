import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, extname, join, resolve, sep } from "node:path";
import { ideaPath } from "../conveyor/state.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import { isObject, type JsonObject } from "../core/json.ts";
import { policyOf } from "../core/state.ts";
import { digestOf, sha256Hex } from "../log/digest.ts";
import { counting } from "../progress/steps.ts";
import { slugOf, writeNew } from "../store/blank.ts";
import { fromRoot } from "../store/log-files.ts";
import type { Ledger } from "../store/open.ts";
import { blocksLinkedIn } from "./dialects.ts";
import { linker } from "./links.ts";
import { bodyOfNote } from "./note-body.ts";
import { MARK, recordOf } from "./record.ts";
import type { Seed, Warn } from "./seed.ts";
import { type LeftOut, MARKDOWN, readSource, type SourceOptions } from "./source.ts";
import { readLoosely } from "./yaml.ts";

export interface ImportOptions extends SourceOptions {
  agent: string;
  /** The files already state their hypotheses, so the ideas skip R2. */
  hypothesis?: boolean;
}

export interface Imported {
  /** The ideas written, from the repository's root. */
  files: string[];
  /** How many an earlier import had brought. */
  skipped: number;
  /** Private notes, templates and comments, which a flag would have brought. */
  leftOut: LeftOut[];
  /** An error is a file that could not be read. */
  diagnostics: Diagnostic[];
}

/** Writes ideas to the inbox, and their pictures to the evidence. The source is only read. */
export function importIdeas(ledger: Ledger, source: string, options: ImportOptions): Imported {
  const diagnostics: Diagnostic[] = [];
  const warn: Warn = (place, message, mend) =>
    diagnostics.push({ rule: "import", level: "warning", ...place, message, mend });
  const { limits } = policyOf(ledger.state);
  const { folder, paths, seeds, leftOut, mayAttach } = readSource(ledger, resolve(source), options, warn, diagnostics);
  const { fresh, addresses } = findNew(ledger, seeds, warn);

  const attach = (name: string, bytes: Uint8Array): string => {
    const path = `evidence/imported/${sha256Hex(bytes).slice(0, 8)}-${slugOf(basename(name, extname(name)))}.${slugOf(extname(name))}`;
    if (!ledger.read(path)) writeNew(ledger.root, path, bytes);
    return `../../${path}`;
  };
  const addressOf = (path: string): string | undefined => {
    if (MARKDOWN.test(path)) return addresses.get(path);
    if (!mayAttach(path) || statSync(join(folder, path)).size > limits.evidenceMiB * 2 ** 20) return undefined;
    return attach(path, readFileSync(join(folder, path)));
  };
  const [absent, unbrought] = [new Set<string>(), new Set<string>()];
  const links = linker({
    folder: folder.replaceAll(sep, "/"),
    paths,
    aliases: aliasesOf(seeds),
    addressOf,
    missing: (name, isLeftOut) => (isLeftOut ? unbrought : absent).add(name),
  });
  const linkedBlocks = blocksLinkedIn(seeds.flatMap(({ body, written }) => [body, written]));
  const bodyOf = (seed: Seed): string => {
    const body = paths.length ? bodyOfNote(seed, links, linkedBlocks) : seed.body;
    const tell = (names: Set<string>, what: string, mend: string): void => {
      if (names.size) warn(seed.place, `it links to ${what}: ${[...names].slice(0, 5).join(", ")}`, mend);
      names.clear();
    };
    tell(absent, "what the folder does not have", "The links are kept as they were typed.");
    tell(unbrought, "what is private, too large, a template or a note of another folder", "The links lead nowhere.");
    return body;
  };
  const head = { kind: "idea", agent: options.agent, ...(options.hypothesis && { hypothesis: true }) } as const;

  const files = Array.from(counting("Writing ideas", fresh), ({ seed, name, digest }) => {
    const recordOptions = {
      head,
      mark: { from: seed.from, digest },
      limits,
      warn,
      attach: (text: string) => attach(`${seed.title}.md`, Buffer.from(text)),
    };
    writeNew(ledger.root, `inbox/${name}`, recordOf(seed, bodyOf(seed), recordOptions));
    return fromRoot(`inbox/${name}`);
  });
  return { files, skipped: seeds.length - fresh.length, leftOut, diagnostics };
}

/** Which seeds are new, under what names, and where a link to each seed leads. */
function findNew(
  ledger: Ledger,
  seeds: Seed[],
  warn: Warn,
): { fresh: { seed: Seed; name: string; digest: string }[]; addresses: Map<string, string> } {
  const earlier = earlierImports(ledger);
  const addresses = new Map<string, string>();
  const fresh = seeds.flatMap((seed, index) => {
    const { from, title, fields, body } = seed;
    const digest = digestOf({ title, fields, body }).slice(0, 16);
    const [same, namesake] = [earlier.get(`${digest} ${from}`), earlier.get(from)];
    const name = `import-${String(index + 1).padStart(5, "0")}-${slugOf(title)}-${digestOf([from, digest]).slice(0, 6)}.md`;
    addresses.set(from, same ?? namesake ?? name);
    if (!same && namesake)
      warn(
        seed.place,
        `it has changed since it was imported as ${namesake.replace("../", "ideas/")}, and is left out`,
        "Edit that idea. To bring this in as another, rename it.",
      );
    return same || namesake ? [] : { seed, name, digest };
  });
  return { fresh, addresses };
}

/** The address of each idea that an import made, landed or not: by its `from`, and by its digest and `from`. */
function earlierImports({ root, state, read }: Ledger): Map<string, string> {
  const inbox = statSync(join(root, fromRoot("inbox")), { throwIfNoEntry: false })
    ? readdirSync(join(root, fromRoot("inbox")))
    : [];
  const places = [
    ...state.ideas.values().map(({ id }) => [ideaPath(id), `../${id}/idea.md`]),
    ...inbox.map((name) => [`inbox/${name}`, name]),
  ];
  const mark = new RegExp(`^${MARK}:\\r?\\n((?: .*\\r?\\n)+)`, "m");
  return new Map(
    places.flatMap(([path = "", address = ""]) => {
      const written = mark.exec(String(read(path)))?.[1];
      const found = written === undefined ? undefined : readLoosely(written);
      const { digest, from } = found && "data" in found && isObject(found.data) ? found.data : ({} as JsonObject);
      return typeof from === "string" ? [[from, address] as const, [`${digest} ${from}`, address] as const] : [];
    }),
  );
}

function aliasesOf(seeds: Seed[]): Map<string, string> {
  const names = ({ title, fields }: Seed): unknown[] => [title, fields.aliases, fields.alias].flat().filter(Boolean);
  return new Map(seeds.flatMap((seed) => names(seed).map((name) => [String(name).toLowerCase(), seed.from])));
}
