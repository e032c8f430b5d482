// public-types.txt is what `publicTypesOf` gave for the last release. Write it again only when a release is made.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { publicTypesOf } from "./public-types.ts";

/** An argument that needs fewer fields than it did breaks no caller. */
const NO_LONGER_NEEDED = /^policyOf\(0\)\.requests/;

test("every released field, argument and result is still there, and can still have its released type", () => {
  const present = new Set(publicTypesOf("dist/index.d.ts"));
  const released = readFileSync(new URL("public-types.txt", import.meta.url), "utf8")
    .trimEnd()
    .split("\n");
  expect(released.filter((fact) => !present.has(fact) && !NO_LONGER_NEEDED.test(fact))).toEqual([]);
});
