import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { idea, Lab } from "../support/lab.ts";

const presets = readdirSync(new URL("../../templates/presets", import.meta.url)).map((file) =>
  file.replace(".yaml", ""),
);

test.each(presets)("the preset %s explains each of its gates and sections in the briefs", (preset) => {
  const lab = new Lab();
  lab.ok("init", "--owner", "ada", "--preset", preset);
  const { gates, sections } = lab.entries().find(({ kind }) => kind === "policy").data;
  expect([...lab.read("roles/R5.md").matchAll(/^- `(\w+)`: .*\.$/gm)].map(([, gate]) => gate)).toEqual(
    expect.arrayContaining(gates.map(({ name }) => name)),
  );
  expect(sections).not.toContain("Motivation");
  for (const section of sections) expect(lab.read("roles/R7.md")).toContain(section);
});

test("an unknown preset makes nothing", () => {
  const lab = new Lab();
  expect(lab.run("init", "--owner", "ada", "--preset", "opera")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("observing"),
  });
  expect(readdirSync(lab.dir)).toEqual([]);
});

test("the commands in AGENTS.md get an agent to a landed shift", () => {
  const lab = Lab.init();
  lab.land({ "inbox/a.md": idea("A pulsar") });
  const steps = readFileSync(join(lab.dir, "AGENTS.md"), "utf8").split("## Rules")[0].split("In a thread")[0];
  const commands = [...steps.matchAll(/`gatebook ([^`]+)`/g)].map(([, line]) =>
    line.replace("<you>", "ada/claude").split(" "),
  );
  for (const command of commands.filter(([name]) => name !== "replay" && name !== "submit")) {
    lab.ok(...command);
    if (command[0] !== "new") continue;
    const [name] = readdirSync(lab.path("inbox")).filter((file) => file.endsWith(".md"));
    lab.write({
      [`inbox/${name}`]: lab.read(`inbox/${name}`).replace(/^( {2}\w+:)$/gm, "$1 Something"),
      "evidence/I001/data.csv": "1\n",
    });
  }
  expect(lab.has("ideas/I001/shifts/S001.md")).toBe(true);
});

test("a repository's own AGENTS.md is left as it is", () => {
  const lab = new Lab();
  writeFileSync(join(lab.dir, "AGENTS.md"), "Mine.\n");
  lab.ok("init", "--owner", "ada");
  expect(readFileSync(join(lab.dir, "AGENTS.md"), "utf8")).toBe("Mine.\n");
  expect(existsSync(join(lab.dir, "AGENTS.gatebook.md"))).toBe(true);
});
