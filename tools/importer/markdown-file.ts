// A Markdown file, from Obsidian, Jekyll, Backlog.md or nowhere in particular.
import { basename, extname } from "node:path";
import { isObject, type JsonObject } from "../core/json.ts";
import { outlineOf } from "../records/outline.ts";
import { fenced, keyAmong, type Seed, type Warn, without } from "./seed.ts";
import { commentsIn, readLoosely } from "./yaml.ts";

const FRONT_MATTER = /^\s*---[ \t]*(\w*)\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
/** Logseq's page properties, which open the file. */
const PROPERTIES = /^(?:[\w-]+:: .*(?:\n|$))+/;

export const YAML_COMMENTS = "yaml-comments";

export function seedOfMarkdown(from: string, file: string, text: string, warn: Warn): Seed {
  const { fields, written, body } = split(file, text, warn);
  const key = keyAmong(fields, ["title", "name"]);
  const title = key ? String(fields[key]) : (firstHeading(body) ?? titleOfFile(from));
  return { from, place: { file, line: 1 }, title, fields: without(fields, key), written, body };
}

function split(file: string, text: string, warn: Warn): { fields: JsonObject; written: string; body: string } {
  const mend = "Look it over. The note's text is all there.";
  const [whole, language, written = ""] = FRONT_MATTER.exec(text) ?? [];
  const [properties] = PROPERTIES.exec(text) ?? [];
  if (properties) {
    const fields: Record<string, string> = {};
    for (const [, key = "", value = ""] of properties.matchAll(/^(.+?):: (.*)/gm))
      fields[key] = Object.hasOwn(fields, key) ? `${fields[key]}, ${value}` : value;
    return { fields, written: properties, body: text.slice(properties.length).replace(/^\n+/, "") };
  }
  if (whole === undefined) {
    if (/^\s*(---|\+\+\+)[ \t]*\n\w+ ?[:=]/.test(text))
      warn({ file, line: 1 }, "its front matter is not closed, or is not YAML, and is kept in the body", mend);
    return { fields: {}, written, body: text };
  }
  const body = text.slice(whole.length);
  const read =
    language && !/^ya?ml$/i.test(language) ? { message: `It is ${language}.`, line: 0 } : readLoosely(written);
  if ("data" in read && (isObject(read.data) || !read.data)) {
    // Comments are text too, and no record keeps them.
    const comments = commentsIn(written);
    return {
      fields: { ...(isObject(read.data) && read.data), ...(comments.length > 0 && { [YAML_COMMENTS]: comments }) },
      written,
      body,
    };
  }
  const { message = "It is not a list of keys.", line = 0 } = "message" in read ? read : {};
  warn({ file, line: line + 1 }, `its front matter cannot be read, and is kept in the body. ${message}`, mend);
  return { fields: {}, written: "", body: `${fenced(written, "yaml")}\n${body}` };
}

/** A top heading that opens the file. One further down names only a part of it. */
function firstHeading(body: string): string | undefined {
  const [first] = outlineOf(body.slice(0, 4000)).headings;
  if (
    first?.depth !== 1 ||
    body
      .slice(0, first.start)
      .replace(/^(`{3,})yaml\n.*?\n\1\n|<!--.*?-->/gs, "")
      .trim()
  )
    return undefined;
  return (
    body
      .slice(first.start, first.end)
      .replace(/^#+|[ \t]#+$|\n[ \t]*=+\s*$/g, "")
      .trim() || undefined
  );
}

/** Without Jekyll's date. A name with no space in it has dashes for spaces. */
function titleOfFile(path: string): string {
  const name = basename(path, extname(path)).replace(/^\d{4}-\d\d-\d\d-(?=.)/, "");
  return /\s|^[\d-]+$/.test(name) ? name : name.replace(/[-_]+/g, " ").trim() || name;
}
