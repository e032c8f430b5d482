// A dashboard with every kind of page and part, in Chromium and under a base path.
// Its ledger was written by scripts, on assumed inputs: twelve ideas, decisions, threads, polls, a forecast and canaries.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Browser, Page } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { ID_NOUNS } from "../../../tools/core/ids.ts";
import type { Status } from "../../../tools/report/status.ts";
import { Lab } from "../../support/lab.ts";
import { Site } from "../../support/site.ts";
import { host, launch, press, reader, violationsOn } from "./browser.ts";

let lab: Lab;
let site: Site;
let browser: Browser;
let root: string;
let status: Status;
/** One page of each type, and more where their parts differ. */
let samples: string[];

const found = new Map();
function having(selector) {
  if (!found.has(selector))
    found.set(
      selector,
      site.pages().find((address) => site.page(address).querySelector(selector)),
    );
  return found.get(selector);
}
const visit = (options?) => reader(browser, root, options);

beforeAll(async () => {
  lab = new Lab();
  execFileSync("tar", ["-xzf", fileURLToPath(new URL("scripted-lab.tar.gz", import.meta.url)), "-C", lab.dir]);
  [site, status, browser] = [new Site(lab, "/labs/x-ray/"), lab.json("status"), await launch()];
  root = await host(site);
  const fixed = "matrix conveyor threads decisions trust canaries graveyard log log/1 how search".split(" ");
  const parts = ["#draft", "#doubts", ".verdict.killed", "#forecast", "#polls", ".rulings", "#audit", ".dossier"];
  samples = [...new Set(["", ...fixed.map((name) => `${name}/`), ...parts.map(having)])];
  expect(samples).not.toContain(undefined);
});

describe("every page", () => {
  test("has no broken link", () => {
    expect(site.brokenLinks()).toEqual([]);
  });

  test("loads with no error, nothing from another host, and under 30 KB of script", async () => {
    const { page, faults } = await visit();
    const weights = [];
    for (const address of site.pages()) {
      await page.goto(`./${address}`);
      const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
      const scripts = loaded
        .filter((name) => /\.(js|wasm)$/.test(name))
        .map((name) => site.read(name.slice(root.length)));
      weights.push(Buffer.byteLength(scripts.join("")));
    }
    expect(faults).toEqual([]);
    expect(Math.max(...weights)).toBeGreaterThan(0);
    expect(Math.max(...weights)).toBeLessThan(30_000);
  });

  test.each([
    ["light", 1440],
    ["dark", 390],
  ])("passes axe in %s, and fits %i pixels", { timeout: 300_000 }, async (colorScheme, width) => {
    const { page } = await visit({ colorScheme, viewport: { width, height: 900 } });
    const violations = [];
    for (const address of samples) {
      await page.goto(`./${address}`);
      violations.push(...(await violationsOn(page)));
      if ((await page.evaluate(() => document.documentElement.scrollWidth)) > width)
        violations.push(`${address} overflows`);
    }
    expect(violations).toEqual([]);
  });

  test("says the same with scripts off, and offers no control that would do nothing", {
    timeout: 300_000,
  }, async () => {
    const [on, off] = [await visit(), await visit({ javaScriptEnabled: false })];
    for (const address of samples.filter((each) => each !== "search/")) {
      await Promise.all([on, off].map(({ page }) => page.goto(`./${address}`)));
      await on.page.locator("button, form").evaluateAll((controls) => controls.map((each) => each.remove()));
      expect(await off.page.locator("main").innerText()).toBe(await on.page.locator("main").innerText());
      expect(await off.page.locator(":is(button, input, select):visible").count()).toBe(0);
    }
    await off.page.goto("./search/");
    expect(await off.page.locator("main").innerText()).toContain("Search needs scripts");
  });

  test("lets the keyboard reach each link and control, and shows where it is", { timeout: 300_000 }, async () => {
    const { page } = await visit();
    for (const address of [
      "",
      "matrix/",
      "conveyor/",
      "search/",
      ...[".verdict.killed", "#polls", "#audit"].map(having),
    ]) {
      await page.goto(`./${address}`);
      const stops = await page.evaluate(() => {
        const all = [...document.querySelectorAll("a[href], button, input, select, summary, [tabindex]")];
        window.missed = new Set(all.filter((each) => each.checkVisibility()));
        addEventListener(
          "focusin",
          ({ target }) => getComputedStyle(target).outlineStyle !== "none" && missed.delete(target),
        );
        return missed.size;
      });
      for (let stop = 0; stop < stops; stop++) await page.keyboard.press("Tab");
      expect(await page.evaluate(() => [...missed].map(({ outerHTML }) => outerHTML))).toEqual([]);
    }
  });

  test("tells nothing by colour alone: things of different tones differ in their words or signs", () => {
    const tones = new Map();
    for (const address of samples) {
      for (const each of site.page(address).querySelectorAll(":is(.good, .bad, .warn, .live), .cell > a")) {
        const told = `${each.dataset.sign ?? ""}${each.textContent}`;
        expect(told).not.toBe("");
        tones.set(told, new Set(tones.get(told)).add(each.className.replace("status ", "").split(" ")[0]));
      }
    }
    expect(tones.size).toBeGreaterThan(20);
    expect([...tones].filter(([, used]) => used.size > 1)).toEqual([]);
    const gantt = site.page("conveyor/").querySelector(".gantt");
    expect(gantt.closest("section").querySelectorAll("tbody tr").length).toBe(gantt.querySelectorAll("rect").length);
    expect(gantt.querySelector(".bar-label").textContent).toContain("R4");
  });
});

test("the overview, the badge and the JSON give the north star that `status` gives", () => {
  const ready = status.metrics.proposalReady;
  expect(site.page("").querySelector("h1").textContent).toBe(`${ready} proposal-ready`);
  expect(site.read("badge.svg")).toContain(`proposal-ready: ${ready}`);
  expect(JSON.parse(site.read("state.json"))).toEqual(status);
});

test("every id leads to a place on a page", () => {
  const targets = Object.assign(
    {},
    ...Object.keys(ID_NOUNS).map((letter) => JSON.parse(site.read(`search/ids/${letter}.json`))),
  );
  const inLog = lab
    .entries()
    .flatMap(({ id, effects }) => [id, ...effects.map((each) => each.id ?? each.finding ?? each.poll)]);
  expect(Object.keys(targets)).toEqual(expect.arrayContaining(inLog.filter(Boolean)));
  const astray = Object.values(targets).filter(([address]) => {
    const [page, place] = address.split("#");
    return !site.read(`${page}index.html`).includes(` id="${place ?? "main"}"`);
  });
  expect(astray).toEqual([]);
});

test("no page shows a time as a machine writes it", () => {
  const shown = (address) => site.read(`${address}index.html`).replace(/<pre.*?<\/pre>|<[^<>]*>/gs, " ");
  expect(site.pages().flatMap((address) => shown(address).match(/.{0,60}\d\dT\d\d:\d\d\S*/g) ?? [])).toEqual([]);
});

test("each figure of the trust table leads to a list of what it counts", () => {
  const figures = [...site.page("trust/").querySelectorAll(".trust td a")];
  expect(figures.length).toBeGreaterThan(30);
  for (const { href, textContent } of figures) {
    const [address, place] = href.slice(site.base.length).split("#");
    const row = site.page(address).getElementById(place);
    expect(row.querySelector(".number").textContent).toBe(textContent);
    expect([href, row.querySelectorAll("a").length > 0]).toEqual([href, true]);
  }
});

test("a decision's page has its audit trail, and an anchor that cites one leads there", () => {
  const anchor = site
    .pages()
    .flatMap((address) => [...site.page(address).querySelectorAll(".anchor")])
    .find((each) => each.querySelector(".anchor-head").textContent.includes("· decision"));
  const address = anchor.querySelector('a[href*="/decisions/"]').getAttribute("href").slice(site.base.length);
  expect(site.page(address).querySelector(".audit").textContent).toMatch(/is taken as .* read .*agreed by .*merged/s);
});

test("a refuted claim leads to its refutation, and no claim is shown as open in a thread that is answered", () => {
  const cards = (id) => [...site.page(`threads/${id}/`).querySelectorAll("#claims ~ .record")];
  const is = (card) => card.querySelector(".status").textContent;
  const refuted = cards("T001").find((card) => is(card) === "refuted");
  expect(refuted.querySelector(".why").textContent).toMatch(/The refutation P002.*was accepted.*The first failure is/);
  expect(refuted.querySelector(".why a").href).toBe(`${site.base}threads/T001/#P002`);
  const settled = status.threads.flatMap(({ id, status }) => (status === "answered" ? cards(id).map(is) : []));
  expect(settled).toContain("did not come true");
  expect(settled).not.toContain("open");
});

describe("the matrix", () => {
  const ids = (page) => page.locator(".matrix tbody .id").allInnerTexts();

  test("keeps its filters and sorting in the address", async () => {
    const { page } = await visit();
    await page.goto("./matrix/");
    await page.getByLabel("Lifecycle").selectOption("seed");
    await page.getByLabel("Sort by").selectOption("id");
    await page.waitForURL(/lifecycle=seed&sort=id$/);
    await page.reload();
    const seeds = status.ideas.filter(({ lifecycle }) => lifecycle === "seed").map(({ id }) => id);
    await expect.poll(() => ids(page)).toEqual(seeds);
  });

  test("keeps its header in view, and leads from a cell to only its shifts, with scripts off", async () => {
    const { page } = await visit({ javaScriptEnabled: false, viewport: { width: 1440, height: 300 } });
    await page.goto("./matrix/");
    await page.locator(".matrix tbody tr").last().scrollIntoViewIfNeeded();
    expect((await page.locator(".matrix thead").boundingBox()).y).toBeCloseTo(0, 0);
    const cell = page.locator('a.done[href$="#R5"]').first();
    const count = Number(await cell.innerText());
    await cell.press("Enter");
    await page.waitForURL(/#R5$/);
    expect(await page.locator(".shifts .record:visible > h3").allInnerTexts()).toEqual(
      Array(count).fill(expect.stringContaining("R5")),
    );
  });
});

test("search finds an idea and a thread, and leads to them", async () => {
  const { page, faults } = await visit();
  for (const { id, title } of [status.ideas[1], status.threads[0]]) {
    await page.goto("./search/");
    await page.getByRole("searchbox").fill(title);
    await page.keyboard.press("Enter");
    await page.locator(".results h2 a", { hasText: id }).click();
    expect(await page.locator("h1").innerText()).toBe(title);
  }
  expect(faults).toEqual([]);
});

/** Opens a page as a host would serve it that had changed one of the site's files. */
async function opened(address, changed, change) {
  const { page } = await visit();
  await page.route(root + changed, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: change(await response.text()) });
  });
  await page.goto(`./${address}`);
  return page;
}

// Changes to a page, as a method of an element and its arguments.
const append = (html) => ["insertAdjacentHTML", "beforeend", html];
const follow = (html) => ["insertAdjacentHTML", "afterend", html];
const set = (name, value) => ["setAttribute", name, value];
const reword = ["replaceChildren", "FORGED"];

let tab: Page;

/** One tab serves every such test, since a check that fails puts the page right. */
async function changed(address, selector, change) {
  tab ??= (await visit()).page;
  if (tab.url() !== root + address) await tab.goto(`./${address}`);
  await tab
    .locator(selector)
    .first()
    .evaluate((element, [method, ...given]) => element[method](...given), change);
  return tab;
}

describe("Verify", () => {
  const verify = (page) => press(page.locator(".verify"), "Verify");

  test("passes on every thread and on the log, with the key's fingerprint and all that it passed over", async () => {
    const { page, faults } = await visit();
    for (const address of ["log/", ...status.threads.map(({ id }) => `threads/${id}/`)]) {
      await page.goto(`./${address}`);
      const said = await verify(page);
      expect(said).toMatch(/^Verified.*fingerprint\s+(\w{4} ){7}\w{4}.*not checked.*the key is the owners'/s);
      expect(said).toContain(site.page("log/").querySelector("pre").textContent.split("\n")[2]);
      const passedOver = await page
        .locator("[data-unchecked]:visible:not([data-unchecked] *)")
        .evaluateAll((all) => all.map((each) => [each.dataset.unchecked, getComputedStyle(each).outlineStyle]));
      for (const [name, outline] of passedOver) expect([said.includes(name), outline]).toEqual([true, "dashed"]);
    }
    expect([...faults, ...(await violationsOn(page))]).toEqual([]);
  });

  test.each([
    ["rewords a post", ".record .prose p", reword, /P\d+ on this page is not what was signed/],
    ["changes a post's author", ".record .post .agent", reword, /P\d+ on/],
    ["adds a paragraph to a post", ".record .post", append("<p>FORGED</p>"), /P\d+ on/],
    ["adds a field to a post", ".record .post .fields", append("<dt>FORGED</dt><dd>yes</dd>"), /P\d+ on/],
    ["adds a paragraph between posts", "#posts + .record", follow("<p>FORGED</p>"), /not what was signed/],
    ["adds a paragraph after the thread", "main", append("<p>FORGED</p>"), /not what was signed/],
    ["adds a paragraph beside the reply", ".verify .outcome", follow("<p>FORGED</p>"), /not what was signed/],
    ["hides a post", ".record .post", set("hidden", ""), /P\d+ on/],
    ["hides what holds a post", "#posts + .record", set("style", "display:none"), /not what was signed/],
    ["leaves a post out", ".record .post", ["remove"], /leaves out P\d+/],
    ["rewords a claim's card", "#claims + .record h3", reword, /the card of P\d+/],
    ["changes a claim's status", "#claims + .record .status", reword, /the card of P\d+/],
    ["flips a vote", "#polls + .record:has(.bars) li", reword, /the poll V\d+/],
    ["changes a tally", "#polls + .record td.number", reword, /the poll V\d+/],
    ["changes a forecast", "#forecast ~ table td a", reword, /the forecast/],
    ["redirects a source's link", ".post > .fields a[rel]", set("href", "https://FORGED.invalid/"), /P\d+ on/],
    ["redirects a reply's link", ".post .byline a.id", set("href", "/labs/x-ray/ideas/FORGED/"), /P\d+ on/],
  ])("fails when the host %s, and draws the page as it was signed", async (_, selector, change, said) => {
    const address = status.threads
      .map(({ id }) => `threads/${id}/`)
      .find((each) => site.page(each).querySelector(selector));
    const page = await changed(address, selector, change);
    expect(await verify(page)).toMatch(new RegExp(`^Failed.*${said.source}`));
    expect(await page.locator("main").innerHTML()).not.toContain("FORGED");
    expect(await page.locator(".post:visible").count()).toBe(site.page(address).querySelectorAll(".post").length);
  });

  test("fails when the host alters a post in the record, or hides one by a style sheet", async () => {
    const address = having(".rulings");
    const altered = (text) => text.replace(/(posts\/P\d+\.md":"---)/, "$1 ");
    expect(await verify(await opened(address, `${address}record.json`, altered))).toMatch(/^Failed.*the text of P\d+/);
    const hiding = await opened(address, "assets/site.css", (css) => `${css}.ruling{opacity:0}`);
    expect(await verify(hiding)).toMatch(/^Failed.*hides P\d+/);
  });

  test.each(["log/", "threads/T001/"])("fails on %s when the log's page shows another checkpoint", async (address) => {
    const page = await opened(address, "log/", (html) => html.replace(/(the checkpoint">.*\n)/, "$11"));
    expect(await verify(page)).toMatch(/^Failed: the checkpoint on/);
  });
});

describe("Re-run", () => {
  const RUNNABLE = ".anchor:has([data-rerun]):has(.values)";

  test("replays each anchor of the ready idea in a worker, and gets the recorded values", async () => {
    const { page, faults } = await visit();
    let workers = 0;
    page.on("worker", () => workers++);
    await page.goto(`./${having("#draft")}`);
    const anchors = await page.locator(RUNNABLE).all();
    for (const anchor of anchors) {
      expect(await press(anchor, "Re-run")).toMatch(/^Matches the recorded replay.*not checked.*rest of this page/s);
      expect(await anchor.locator("td.yours").allInnerTexts()).toEqual(
        await anchor.locator("td:nth-child(3)").allInnerTexts(),
      );
    }
    expect(anchors.length).toBeGreaterThan(3);
    expect(workers).toBeGreaterThanOrEqual(anchors.length);
    expect(faults).toEqual([]);
  });

  test("and Verify each pass after the other, and after themselves", async () => {
    const { page } = await visit();
    await page.goto("./threads/T001/");
    for (const _ of ["once", "twice"]) {
      expect(await press(page.locator(RUNNABLE).first(), "Re-run")).toMatch(/^Matches/);
      expect(await press(page.locator(".verify"), "Verify")).toMatch(/^Verified/);
    }
  });

  test.each([
    ["number", "tbody td:last-child", reword, /^Failed: a number/],
    ["code", "pre code", reword, /^Failed: the text of evidence/],
    ["status", ".status", reword, /^Failed/],
    ["link to its code", "a.file", set("href", `/labs/x-ray/files/${"0".repeat(64)}.txt`), /^Failed/],
  ])("fails when the host changes the shown %s, and draws what the log holds", async (_, selector, change, said) => {
    const page = await changed(having("#draft"), `${RUNNABLE} ${selector}`, change);
    const anchor = page.locator(RUNNABLE).first();
    expect(await press(anchor, "Re-run")).toMatch(said);
    expect(await anchor.innerHTML()).not.toMatch(/FORGED|0{64}/);
    expect(await press(anchor, "Re-run")).toMatch(/^Matches/);
  });

  test("runs no request, entry or file but those of the signed log", async () => {
    const { page } = await visit();
    await page.goto(`./${having("#draft")}`);
    const [first, second] = await page.locator(RUNNABLE).all();
    await first.locator("button").evaluate(({ dataset }) => {
      dataset.rerun = dataset.rerun.replace(/"seconds":\d+/, '"seconds":1');
    });
    expect(await press(first, "Re-run")).toMatch(/^Not checked.*a run that the signed log does not have/);
    await page.route("**/files/*", (route) => route.fulfill({ body: "console.log({})" }));
    expect(await press(second, "Re-run")).toMatch(/^Not checked.*not the file that the log names/);
    await page.route("**/log/entries/*", (route) => route.fulfill({ body: "{}" }));
    expect(await press(second, "Re-run")).toMatch(/^Not checked.*not the one in the signed log/);
  });
});
