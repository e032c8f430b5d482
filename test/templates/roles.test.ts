import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readRecord } from "../../tools/records/record.ts";

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const schema = (name: string) => JSON.parse(read(`schemas/${name}.schema.json`));
const roles: string[] = schema("common").definitions.role.enum;
const limits = Object.fromEntries(
  Object.entries<{ default: number }>(schema("policy").properties.limits.properties).map(([key, limit]) => [
    key,
    limit.default,
  ]),
);

it.each(roles)("the brief of %s shows a valid shift of that role", (role) => {
  const [, example] = /```yaml\n(---\nkind: shift\n.*?)```/s.exec(read(`templates/roles/${role}.md`)) ?? [];
  const { record, diagnostics } = readRecord("inbox/example.md", Buffer.from(example), limits);
  expect(diagnostics).toEqual([]);
  expect(record?.data).toMatchObject({ kind: "shift", role });
});
