import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { ideaPath } from "../conveyor/state.ts";
import { type Diagnostic, GatebookError, wrongCall } from "../core/diagnostic.ts";
import { isObject, type JsonObject } from "../core/json.ts";
import { policyOf } from "../core/state.ts";
import { digestOf, sha256Hex } from "../log/digest.ts";
import { counting } from "../progress/steps.ts";
import { readText } from "../records/text.ts";
import { slugOf, writeNew } from "../store/blank.ts";
import { fromRoot } from "../store/log-files.ts";
import type { Ledger } from "../store/open.ts";
import { linker } from "./links.ts";
import { seedOfMarkdown } from "./markdown-file.ts";
import { MARK, recordOf } from "./record.ts";
import type { Seed, Warn } from "./seed.ts";
import { seedsOfTable } from "./table.ts";
import { readLoosely } from "./yaml.ts";

export interface ImportOptions {
  agent: string;
  /** The files already state their hypotheses, so the ideas skip R2. */
  hypothesis?: boolean;
  /** The column that holds a table's titles. */
  title?: string;
}

export interface Imported {
  /** The ideas written, from the repository's root. */
  files: string[];
  /** How many an earlier import had brought. */
  skipped: number;
  /** An error is a file that could not be read. */
  diagnostics: Diagnostic[];
}

const MARKDOWN = /\.(md|markdown|mdown)$/i;
const TABLE = /\.(csv|tsv|txt|ya?ml|json)$/i;
const SKIPPED = /^(\..*|node_modules|_site)$/;

/** Writes ideas to the inbox, and their pictures to the evidence. The source is only read. */
export function importIdeas(ledger: Ledger, source: string, options: ImportOptions): Imported {
  const diagnostics: Diagnostic[] = [];
  const warn: Warn = (place, message, mend) =>
    diagnostics.push({ rule: "import", level: "warning", ...place, message, mend });
  const { limits } = policyOf(ledger.state);
  const { folder, paths, seeds } = readSource(ledger, source, options, warn, diagnostics);
  const { fresh, addresses } = findNew(ledger, seeds, warn);

  const attach = (name: string, bytes: Uint8Array): string => {
    const path = `evidence/imported/${sha256Hex(bytes).slice(0, 8)}-${slugOf(basename(name, extname(name)))}.${slugOf(extname(name))}`;
    if (!ledger.read(path)) writeNew(ledger.root, path, bytes);
    return `../../${path}`;
  };
  const addressOf = (path: string): string | undefined => {
    if (MARKDOWN.test(path)) return addresses.get(path);
    return statSync(join(folder, path)).size > limits.evidenceMiB * 2 ** 20
      ? undefined
      : attach(path, readFileSync(join(folder, path)));
  };
  const missing = new Set<string>();
  const relink = linker({ paths, aliases: aliasesOf(seeds), addressOf, missing: (name) => missing.add(name) });
  const head = { kind: "idea", agent: options.agent, ...(options.hypothesis && { hypothesis: true }) } as const;

  const files = Array.from(counting("Writing ideas", fresh), ({ seed, name, digest }) => {
    missing.clear();
    const body = MARKDOWN.test(seed.from) ? relink(seed.from, seed.body) : seed.body;
    if (missing.size)
      warn(
        seed.place,
        `it links to what the folder does not have, or what is too large: ${[...missing].slice(0, 5).join(", ")}`,
        "The links are kept as they were typed.",
      );
    const recordOptions = {
      head,
      mark: { from: seed.from, digest },
      limits,
      warn,
      attach: (text: string) => attach(`${seed.title}.md`, Buffer.from(text)),
    };
    writeNew(ledger.root, `inbox/${name}`, recordOf(seed, body, recordOptions));
    return fromRoot(`inbox/${name}`);
  });
  return { files, skipped: seeds.length - fresh.length, diagnostics };
}

function readSource(
  { root, state }: Ledger,
  source: string,
  { title }: ImportOptions,
  warn: Warn,
  diagnostics: Diagnostic[],
): { folder: string; paths: string[]; seeds: Seed[] } {
  const stats = statSync(source, { throwIfNoEntry: false });
  const mend = "Name a folder of Markdown notes, one note, or a CSV or YAML list.";
  if (!stats) throw wrongCall(`There is nothing at ${source}.`, mend);
  if (!stats.isDirectory() && !MARKDOWN.test(source) && !TABLE.test(source))
    throw wrongCall(`${source} is not a kind of file that can be imported.`, mend);
  const textOf = (file: string): string | undefined => {
    const most = policyOf(state).limits.evidenceMiB;
    const tooLarge = {
      rule: "limit",
      level: "error",
      file,
      line: 1,
      message: `it is over the limit of ${most} MiB`,
      mend: "Split it.",
    } as const;
    const read =
      statSync(file).size > most * 2 ** 20
        ? { text: undefined, diagnostics: [tooLarge] }
        : readText(file, readFileSync(file));
    diagnostics.push(...read.diagnostics);
    return read.text;
  };
  const folder = stats.isDirectory() ? source : dirname(source);
  if (stats.isFile() && TABLE.test(source)) {
    const text = textOf(source);
    return { folder, paths: [], seeds: text === undefined ? [] : seedsOfTable(source, text, warn, title) };
  }
  const paths = filesIn(folder, join(root, fromRoot("")), stats.isDirectory() ? 32 : 1);
  const markdownFiles = stats.isDirectory() ? paths.filter((path) => MARKDOWN.test(path)) : [basename(source)];
  if (!markdownFiles.length)
    throw new GatebookError({ rule: "import", message: `${source} holds no Markdown note.`, mend });
  const seeds = markdownFiles.flatMap((path) => {
    const text = textOf(join(folder, path));
    return text === undefined ? [] : seedOfMarkdown(path, join(folder, path), text, warn);
  });
  return { folder, paths, seeds };
}

/** Regular files only: a link could bring in anything of the user's. */
function filesIn(folder: string, ledger: string, depth: number): string[] {
  if (join(folder, "/") === ledger) return [];
  const children = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return children.flatMap((child) => {
    if (SKIPPED.test(child.name)) return [];
    if (child.isDirectory() && depth > 0)
      return filesIn(join(folder, child.name), ledger, depth - 1).map((path) => `${child.name}/${path}`);
    return child.isFile() ? child.name : [];
  });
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
