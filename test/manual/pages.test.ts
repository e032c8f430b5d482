import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { nodesOf, PAGES, ROOT } from "../support/manual.ts";

const wordsOf = (node) => node.value ?? node.children.map(wordsOf).join("");

/** As GitHub names a heading. */
const slugOf = (heading) =>
  wordsOf(heading)
    .toLowerCase()
    .replaceAll(/[^\w -]/g, "")
    .replaceAll(" ", "-");

const linksOf = (page: string) =>
  nodesOf(page, "link", "image").flatMap(({ url }) => {
    if (/^(https?|mailto):/.test(url)) return [];
    const [path, heading] = url.split("#");
    return { page, path: path ? posix.join(posix.dirname(page), path) : page, heading };
  });

test("every link leads to a file, and to a heading in it", () => {
  const leads = ({ path, heading }) =>
    existsSync(join(ROOT, path)) && (!heading || nodesOf(path, "heading").map(slugOf).includes(heading));
  expect(PAGES.flatMap(linksOf).filter((link) => !leads(link))).toEqual([]);
});

test("the README leads to every page", () => {
  const linked = new Set(["README.md", ...linksOf("README.md").map(({ path }) => path)]);
  expect(PAGES.filter((page) => !linked.has(page))).toEqual([]);
});
