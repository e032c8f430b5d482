// The whole collection of notes that a source is part of, and what its tools' settings keep back.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ignore from "ignore";
import { isObject, type Json } from "../core/json.ts";
import { readLoosely } from "./yaml.ts";

/** Why a file is left out, unless its flag is given. */
export interface Withheld {
  kind: "private" | "template";
  why: string;
}

export interface Vault {
  /** The folder in which a note tool's settings lie, or else the source's own. */
  root: string;
  /** Every file of the vault, from the source's folder. Those outside that folder start with `../`. */
  paths: string[];
  /** Whether its settings publish only the notes that say `publish: true`. */
  isOptIn: boolean;
  withheld(path: string): Withheld | undefined;
}

const QUARTZ = ["quartz.config.ts", "quartz.config.yaml"];
const MARKS = [".obsidian", ".foam", "logseq/config.edn", "_config.yml", "hugo.toml", "hugo.yaml", "archetypes"];
const SKIPPED = /^(\..*|node_modules|_site)$/;
/** Logseq keeps old copies of its pages here. */
const BACKUPS = /[\\/]logseq[\\/](bak|version-files)$/;
const PRIVATE_FOLDER = /^(?:[\P{L}]*private|_drafts)$/iu;
const TEMPLATE_FOLDER = /^(?:[\P{L}]*templates?|archetypes|_layouts|_includes)$/iu;
const MOST_DEPTH = 32;

/** `ledger` is the ledger's own folder, which is never read as notes. A lone note in no vault sees one folder down. */
export function vaultOf(folder: string, ledger: string, isLoneNote: boolean): Vault {
  const marked = ancestorsOf(folder).filter((each) =>
    [...MARKS, ...QUARTZ].some((mark) => existsSync(join(each, mark))),
  );
  const root = marked[0] ?? folder;
  const from = (start: string, file: string): string => relative(start, file).replaceAll(sep, "/");
  const files = filesIn(root, ledger, isLoneNote && !marked.length ? 1 : MOST_DEPTH, folder);
  // A vault of Obsidian's is often the content folder of a site, and then the settings of both count.
  const lists = [...new Set([root, ...marked])].flatMap(listsIn);
  return {
    root,
    paths: files.map((file) => from(folder, file)),
    isOptIn: marked.some((each) =>
      /^\s*(?:filters:.*)?Plugin\.ExplicitPublish\(/m.test(textOf(each, "quartz.config.ts")),
    ),
    withheld(path) {
      const file = join(folder, path);
      const folders = from(root, dirname(file)).split("/");
      const named = (pattern: RegExp, kind: Withheld["kind"]): Withheld | undefined => {
        const name = folders.find((each) => pattern.test(each));
        return name ? { kind, why: `it is in a folder named ${name}` } : undefined;
      };
      const listed = (kind: Withheld["kind"]): Withheld | undefined => {
        const list = lists.find((each) => each.kind === kind && each.has(from(each.base, file)));
        return list && { kind, why: `${list.file} names it` };
      };
      return (
        named(PRIVATE_FOLDER, "private") ??
        named(TEMPLATE_FOLDER, "template") ??
        listed("template") ??
        listed("private")
      );
    },
  };
}

function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

/** Regular files only: a link could bring in anything of the user's. A hidden folder is entered only on the way to `source`. */
function filesIn(folder: string, ledger: string, depth: number, source: string): string[] {
  if (join(folder, "/") === ledger || BACKUPS.test(folder)) return [];
  const children = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return children.flatMap((child) => {
    const path = join(folder, child.name);
    if (join(source, "/").startsWith(join(path, "/"))) return filesIn(path, ledger, depth, source);
    if (SKIPPED.test(child.name)) return [];
    if (child.isDirectory() && depth > 0) return filesIn(path, ledger, depth - 1, source);
    return child.isFile() ? path : [];
  });
}

/** The paths that one file of settings names. They start at `base`. */
interface PathList {
  kind: Withheld["kind"];
  file: string;
  base: string;
  has(path: string): boolean;
}

function listsIn(root: string): PathList[] {
  const setting = (file: string, ...keys: string[]): string[] => {
    const read = readLoosely(textOf(root, file));
    const data = "data" in read ? read.data : null;
    const value = keys.reduce<Json | undefined>((part, key) => (isObject(part) ? part[key] : undefined), data);
    return [value].flat().filter((each): each is string => typeof each === "string" && /[^\s/]/.test(each));
  };
  const list = (kind: Withheld["kind"], file: string, patterns: string[], base = root): PathList => {
    const rules = ignore({ allowRelativePaths: true }).add(patterns);
    return { kind, file, base, has: (path) => !path.startsWith("../") && rules.ignores(path) };
  };
  const literal = (path: string): string => `/${path.replace(/^\/+/, "").replace(/[\\*?[\]]/g, "\\$&")}`;
  const named = (kind: Withheld["kind"], file: string, key: string): PathList =>
    list(
      kind,
      file,
      setting(file, key).flatMap((path) => [literal(path), literal(`${path}.md`)]),
    );
  const quoted = (file: string, opening: RegExp): string[] => {
    const inside = opening.exec(textOf(root, file).replace(/^\s*(?:;|\/\/).*/gm, ""))?.[1] ?? "";
    return [...inside.matchAll(/(["'])(.+?)\1/g)].map(([, , pattern = ""]) => pattern);
  };
  const content = join(root, "content");
  return [
    named("template", ".obsidian/templates.json", "folder"),
    named("template", ".obsidian/daily-notes.json", "template"),
    named("template", ".obsidian/plugins/templater-obsidian/data.json", "templates_folder"),
    named("private", ".obsidian/app.json", "userIgnoreFilters"),
    list("private", "logseq/config.edn", quoted("logseq/config.edn", /:hidden\s*\[([^\]]*)/).map(literal)),
    list("private", "quartz.config.ts", quoted("quartz.config.ts", /ignorePatterns:\s*\[([^\]]*)/), content),
    list("private", "quartz.config.yaml", setting("quartz.config.yaml", "configuration", "ignorePatterns"), content),
    list("private", "_config.yml", setting("_config.yml", "exclude")),
    list("private", ".gitignore", textOf(root, ".gitignore").split(/\r?\n/)),
  ];
}

function textOf(root: string, file: string): string {
  return existsSync(join(root, file)) ? new TextDecoder().decode(readFileSync(join(root, file))) : "";
}
