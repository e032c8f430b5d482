import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseHTML } from "linkedom";
import { type Lab, scratch } from "./lab.ts";

/** A dashboard built by the command line. */
export class Site {
  readonly built: { base: string; pages: number; written: number };
  readonly base: string;

  constructor(
    lab: Lab,
    address = "/lab/",
    readonly out = scratch(),
  ) {
    this.built = JSON.parse(lab.ok("site", "--out", out, "--base", address, "--json"));
    this.base = this.built.base;
  }

  files() {
    return readdirSync(this.out, { recursive: true, withFileTypes: true })
      .filter((item) => item.isFile())
      .map((item) => relative(this.out, join(item.parentPath, item.name)).replaceAll("\\", "/"))
      .sort();
  }

  /** The address of each page, from the site's root. */
  pages() {
    return this.files().flatMap((file) => (file.endsWith("index.html") ? file.slice(0, -"index.html".length) : []));
  }

  /** The search index is compressed, and is read unpacked. */
  read(file: string) {
    const bytes = readFileSync(join(this.out, file));
    return String(/\.pf_\w+$/.test(file) ? gunzipSync(bytes) : bytes);
  }

  page(address: string) {
    return parseHTML(this.read(`${address}index.html`)).document;
  }

  /** Links, pictures, scripts and feeds' entries that lead to no file, or to no place in one. */
  brokenLinks() {
    const files = new Set(this.files());
    const texts = new Map(
      [...files].filter((file) => /\.(html|xml)$/.test(file)).map((file) => [file, this.read(file)]),
    );
    return [...texts].flatMap(([file, text]) =>
      [...text.matchAll(/<\w+ (?:[^<>"]|"[^"]*")*?(?<![\w-])(?:href|src)="([^"]*)"/g)].flatMap(([, link]) => {
        if (/^(https?|mailto|data):/.test(link)) return [];
        const { pathname, hash } = new URL(link.replaceAll("&#38;", "&"), `http://site${this.base}${file}`);
        const target = pathname.slice(this.base.length).replace(/(?<=^|\/)$/, "index.html");
        const there = pathname.startsWith(this.base) && files.has(target);
        const placed = !hash || texts.get(target)?.includes(` id="${decodeURIComponent(hash.slice(1))}"`);
        return there && placed ? [] : `${file} → ${link}`;
      }),
    );
  }
}
