// Anchors that are still being written: what they expect may be missing, and comments round them must survive.
import { type Document, isMap, parseDocument, visit, type YAMLMap } from "yaml";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Anchor, Limits } from "../core/generated/types.ts";
import { readYaml } from "./policy.ts";

export interface WrittenAnchor {
  line: number;
  /** With a stand-in for an `expect` or a `sha256` that it does not have yet. */
  anchor?: Anchor;
  diagnostics: Diagnostic[];
  fill(field: "expect" | "sha256", value: unknown): void;
}

export const FRONT_MATTER = /^(\s*---[ \t]*\n)(.*?\n)(---.*)$/s;
const STAND_IN = { expect: { "(unknown)": "0" }, sha256: "0".repeat(64) };

/** The anchors in a record's front matter, and the record's text once some are filled in. */
export function anchorsWrittenIn(
  file: string,
  text: string,
  limits: Limits,
): { anchors: WrittenAnchor[]; text(): string } | Diagnostic {
  const [, opening, yaml, rest] = FRONT_MATTER.exec(text) ?? [];
  const lineAt = (offset: number): number => `${opening}${yaml?.slice(0, offset)}`.split("\n").length;
  const document = parseDocument(yaml ?? "", { schema: "failsafe", prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (yaml === undefined || error) {
    const message = error ? `its front matter cannot be read: ${error.message}` : "it has no front matter";
    return {
      rule: "yaml",
      level: "error",
      file,
      line: error ? lineAt(error.pos[0]) : 1,
      message,
      mend: "`gatebook check` says more.",
    };
  }
  const anchors: WrittenAnchor[] = [];
  visit(document, {
    Pair(_, { key, value }) {
      if (String(key).toLowerCase() === "anchor" && isMap(value))
        anchors.push(writtenAnchor(file, lineAt(value.range?.[0] ?? 0), value, document, limits));
    },
  });
  return { anchors, text: () => opening + document.toString({ lineWidth: 0 }) + rest };
}

function writtenAnchor(file: string, line: number, node: YAMLMap, document: Document, limits: Limits): WrittenAnchor {
  const draft = node.clone() as YAMLMap;
  const keyOf = (map: YAMLMap, field: string): unknown =>
    map.items.find(({ key }) => String(key).toLowerCase() === field)?.key ?? field;
  const kind = String(draft.get(keyOf(draft, "kind"))).toLowerCase();
  const isRerun = kind === "rerun";
  const field = isRerun ? "sha256" : "expect";
  const given = draft.get(keyOf(draft, field));
  const isUnfilled = isRerun ? !/^[0-9a-f]{64}$/i.test(String(given)) : !isMap(given) || !given.items.length;
  if (kind !== "test" && draft.has(keyOf(draft, "code")) && isUnfilled)
    draft.set(keyOf(draft, field), document.createNode(STAND_IN[field]));
  const alone = parseDocument("", { schema: "failsafe" }) as Document;
  alone.contents = draft;
  const { data, diagnostics } = readYaml<Anchor>("anchor", file, new TextEncoder().encode(String(alone)), limits);
  const fill: WrittenAnchor["fill"] = (name, value) =>
    node.set(keyOf(node, name), parseDocument(JSON.stringify(value), { schema: "failsafe" }).contents);
  return { line, anchor: data, diagnostics: diagnostics.map((each) => ({ ...each, line, excerpt: undefined })), fill };
}
