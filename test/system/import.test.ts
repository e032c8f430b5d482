import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { readBack } from "../importer/read-back.ts";
import { Lab } from "../support/lab.ts";
import { describeWithSharedData, sharedData } from "../support/shared-data.ts";
import { Site } from "../support/site.ts";

describeWithSharedData("real notes and lists", () => {
  const words = (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [];

  it("import with no text lost, land, verify and build", () => {
    const lab = Lab.init();
    const corpora = sharedData("corpora");
    const notes = readdirSync(corpora, { recursive: true }).filter((path) => path.endsWith(".md"));
    const imported = lab
      .json("import", corpora, "--private", "--templates")
      .files.map((file) => ({ file, ...readBack(lab, file) }));
    expect(imported.map(({ data }) => data["x-imported"].from).sort()).toEqual(notes.sort());
    for (const { data, body } of imported) {
      const source = readFileSync(join(corpora, data["x-imported"].from), "utf8");
      // A link to another note is the one thing that is rewritten.
      const original = source
        .replace(/\]\(\.\/eip-\d+\.md[^)]*\)|\]: \.\/eip-\d+\.md\S*/g, "]")
        .replace(/\\[nt]/g, " ");
      const kept = new Set(words(`title name ${JSON.stringify(data)} ${body}`.replace(/\\[nt]/g, " ")));
      expect(words(original).filter((word) => !kept.has(word))).toEqual([]);
    }

    const problems = lab.json("import", sharedData("corpora/erdosproblems/problems.yaml")).files;
    const galaxies = lab.json("import", sharedData("astronomy/openngc_nearby_galaxies.csv")).files;
    expect([problems.length, galaxies.length]).toEqual([1217, 47]);
    const listed = parse(readFileSync(sharedData("corpora/erdosproblems/problems.yaml"), "utf8"), {
      schema: "failsafe",
    });
    for (const [index, file] of problems.entries()) {
      expect(readBack(lab, file).data).toMatchObject(
        Object.fromEntries(Object.entries(listed[index]).map(([key, value]) => [`x-${key}`, value])),
      );
    }
    expect(readBack(lab, galaxies[0]).data).toMatchObject({
      title: "IC0342",
      "x-RA": "03:46:48.50",
      "x-Redshift": "0.000077",
    });

    expect(lab.land({}).ids).toHaveLength(notes.length + 1217 + 47);
    lab.ok("verify");

    const site = new Site(lab);
    const ideas = site.pages().filter((address) => address.startsWith("ideas/"));
    expect(ideas).toHaveLength(notes.length + 1217 + 47);
    expect(site.brokenLinks()).toEqual([]);
    const landedAs = new Map(lab.entries().map(({ source, id }) => [source?.path, id]));
    const links = ideas.flatMap((address) => [...site.page(address).querySelectorAll("[data-record]")]);
    expect(links.length).toBeGreaterThan(0);
    for (const { href, dataset } of links)
      expect(href.split("#")[0]).toBe(`/lab/ideas/${landedAs.get(`inbox/${dataset.record}`)}/`);
  }, 600_000);
});
