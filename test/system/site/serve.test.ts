// One ledger's life under `gatebook serve`, from empty to rewritten, as one reader sees it.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, rmSync } from "node:fs";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CLI, idea, Lab, record } from "../../support/lab.ts";
import { launch, press, reader, violationsOn } from "./browser.ts";

let lab: Lab;
let twin: Lab;
let server: ChildProcess;
let page: Page;
let faults: string[];

beforeAll(async () => {
  lab = Lab.init();
  server = spawn(process.execPath, [CLI, "serve", "--port", "0"], { cwd: lab.dir, env: lab.env });
  const [said] = await once(server.stdout, "data");
  ({ page, faults } = await reader(await launch(), /http:\S+/.exec(said)[0]));
});
afterAll(() => server.kill());

async function untilShown(address, words) {
  const read = async () => (await page.request.get(address)).text();
  await expect.poll(read, { timeout: 100_000, interval: 500 }).toContain(words);
  await page.goto(address);
}

const remark = (words) => ({
  "inbox/a.md": record({ kind: "meta", agent: "ada", thread: "T001", replyTo: "T001" }, words),
});
const verify = () => press(page.locator(".verify"), "Verify");

test("an empty ledger shows zero as zero, says what to do first, and has no page that is blank", async () => {
  await page.goto("./");
  expect(await page.locator("main").innerText()).toMatch(/^0\s+proposal-ready.*What to do first.*gatebook new idea/s);
  expect(await violationsOn(page)).toEqual([]);
  for (const address of await page.locator(".masthead nav a").evaluateAll((links) => links.map(({ href }) => href))) {
    await page.goto(address);
    expect(await page.locator("h1").count()).toBe(1);
    expect(await page.locator("main").innerText()).not.toMatch(/undefined|NaN|null/);
    expect(await page.locator(".chart").count()).toBe(0);
  }
  expect(faults).toEqual([]);
});

test("an address that has no page says so, and leads back", async () => {
  const response = await page.goto("./ideas/I999/");
  expect([response.status(), await page.locator("h1").innerText()]).toEqual([404, "No such page"]);
  await page.getByRole("link", { name: "overview", exact: true }).click();
  expect(new URL(page.url()).pathname).toBe("/");
  faults.length = 0;
});

test("it is built again when the ledger changes", async () => {
  lab.land({
    "inbox/a.md": idea("A dust echo"),
    "inbox/b.md": record({ kind: "thread", agent: "ada", title: "Why?" }, "So.\n"),
  });
  await untilShown("./matrix/", "A dust echo");
  await untilShown("./threads/T001/", "Why?");
  expect(await verify()).toMatch(/^Verified.*will remember it/s);
});

test("Verify sees that a longer log continues the one that it saw", async () => {
  twin = new Lab();
  cpSync(lab.dir, twin.dir, { recursive: true });
  cpSync(lab.home, twin.home, { recursive: true });
  lab.land(remark("An awkward fact.\n"));
  await untilShown("./threads/T001/record.json", "An awkward fact");
  await untilShown("./threads/T001/", "An awkward fact");
  expect(await verify()).toMatch(/^Verified.*It continues the checkpoint/s);
});

test("Verify warns when the host signs another history in its place", async () => {
  twin.land(remark("Nothing to see.\n"));
  twin.land(remark("Move along.\n"));
  cpSync(twin.path(""), lab.path(""), { recursive: true });
  await untilShown("./threads/T001/record.json", "Move along");
  await untilShown("./threads/T001/", "Move along");
  expect(await verify()).toMatch(/^History has been rewritten/);
});

test("Verify says that another lab has taken the address, and remembers each lab by its origin", async () => {
  const show = async (other, words) => {
    rmSync(lab.path(""), { recursive: true });
    cpSync(other.path(""), lab.path(""), { recursive: true });
    await untilShown("./threads/T001/record.json", words);
    await untilShown("./threads/T001/", words);
    return verify();
  };
  const labNamed = (origin, title) => {
    const other = new Lab();
    other.ok("init", "--owner", "ada", "--email", "ada@example.org", "--no-workflows", "--origin", origin);
    other.land({ "inbox/a.md": record({ kind: "thread", agent: "ada", title }, "So.\n") });
    return other;
  };
  expect(await show(labNamed("example.org/b", "A second lab"), "A second lab")).toMatch(
    /^Verified.*Another lab has taken this address.*gatebook\/lab-\w+ here, and this is example.org\/b/s,
  );
  expect(await show(labNamed("example.org/b", "Made again"), "Made again")).toMatch(
    /^Another lab has taken this address: it is called example.org\/b.*never had that one's key/,
  );
  expect(await show(twin, "Move along")).toMatch(/^History has been rewritten/);
});
