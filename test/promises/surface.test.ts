// surface.txt lists what programs may rely on. Add a line for each new thing, and never take one out.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COMMANDS } from "../../tools/cli/table.ts";
import * as library from "../../tools/index.ts";

const textOf = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
const methodsOf = (value) => Object.getOwnPropertyNames(value.prototype ?? {}).filter((name) => name !== "constructor");

const present = [
  ...COMMANDS.flatMap(({ usage, options, lists }) => [
    `gatebook ${usage}`,
    ...Object.keys({ ...options, ...lists }).map((flag) => `gatebook ${usage.split(" ")[0]} ${flag}`),
  ]),
  ...Object.entries(library).flatMap(([name, value]) => [
    `export ${name}`,
    ...methodsOf(value).map((method) => `export ${name}.${method}`),
  ]),
  ...[...textOf("../../tools/index.ts").matchAll(/export type \{(.*?)\}|\btype (\w+)/g)].flatMap(([, list, one]) =>
    (list ?? one).match(/\w+/g).map((name) => `type ${name}`),
  ),
];
const promised = textOf("surface.txt").trimEnd().split("\n");

test("every command, flag and export that was promised is there", () => {
  expect(promised.filter((line) => !present.includes(line))).toEqual([]);
});

test("every command, flag and export is promised", () => {
  expect(present.filter((line) => !promised.includes(line))).toEqual([]);
});
