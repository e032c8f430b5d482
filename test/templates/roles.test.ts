import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { PORTFOLIO_ROLES } from "../../tools/conveyor/roles.ts";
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

it.each([...roles, ...PORTFOLIO_ROLES])("the brief of %s shows a valid record of that role", (role) => {
  const [, example] = /```yaml\n(---\nkind: (?!signal).*?)```/s.exec(read(`templates/roles/${role}.md`)) ?? [];
  const { record, diagnostics } = readRecord("inbox/example.md", Buffer.from(example), limits);
  expect(diagnostics).toEqual([]);
  expect(record?.data).toMatchObject(roles.includes(role) ? { kind: "shift", role } : { kind: role });
});

it.each(schema("common").definitions.turnRole.enum)("the brief of a %s shows a valid post in that role", (role) => {
  const [, example] = /```yaml\n(.*?)```/s.exec(read(`templates/roles/${role}.md`)) ?? [];
  const { record, diagnostics } = readRecord("inbox/example.md", Buffer.from(example), limits);
  expect(diagnostics).toEqual([]);
  expect(record?.data).toMatchObject({ role });
});
