// What a reader must not miss or misread: dissent, a search's find, reasons, and what is drawn. One site serves them all.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import puppeteer from "puppeteer-core";
import { beforeAll, describe, expect, test } from "vitest";
import { type Lab, record } from "../../support/lab.ts";
import { Site } from "../../support/site.ts";
import { host, launch, pathOf, press, reader, violationsOn } from "./browser.ts";
import { DIAGRAMS, readingLab } from "./reading-lab.ts";

const PUBLISHED = "https://example.org/lab/";
const PHONE = { width: 390, height: 800 };

let lab: Lab;
let site: Site;
let browser: Browser;
let root: string;
let page: Page;
let faults: string[];

beforeAll(async () => {
  lab = readingLab();
  [site, browser] = [new Site(lab, PUBLISHED), await launch()];
  root = await host(site);
  ({ page, faults } = await reader(browser, root));
});

const texts = (selector) => page.locator(selector).allInnerTexts();

test("a late dissent shows on its decision's page, and is scored", async () => {
  await page.goto("./decisions/");
  expect(await texts("tbody tr")).toEqual([expect.stringMatching(/D002.*late dissent\s+3/s)]);
  await page.goto("./trust/");
  await page.locator("#calibration + * tr", { hasText: "ada:google" }).getByText("0%", { exact: true }).click();
  await page.waitForURL(/sources/);
  expect(await texts("tbody tr")).toEqual([expect.stringMatching(/G003\s*late\s+0.8\s+wrong\s+O001 of D002/)]);
  await page.getByRole("link", { name: "G003" }).click();
  expect(await page.locator(":target").innerText()).toMatch(/^G003\s+landed later.*7.2 Mpc/s);
  expect(await texts("header .caution")).toEqual(["G003 landed later, and dissents: value = 7.2 Mpc."]);
  expect((await texts(".readings td")).slice(1)).toEqual(["6400 kpc", "20.9 Mly", "7.2 Mpc dissents"]);
});

describe("search", () => {
  async function found(query) {
    await page.goto(`./search/?q=${encodeURIComponent(query)}`);
    await page.locator("output", { hasText: "page" }).waitFor();
    return texts(".results h2 .id");
  }

  test.each([
    ["NGC1313", ["I001"]],
    ["ngc 1313", ["I001"]],
    ["NGC 5907", ["I004"]],
    ["NGC 9999", []],
    ["NGC 131", []],
    ["pulsars NGC-4631", ["I001"]],
  ])("for %s finds %j", async (query, ids) => {
    expect(await found(query)).toEqual(ids);
  });

  test("leads to the record, marks it, and puts the words in view", async () => {
    await found("NGC1313");
    await page.locator(".results h2 a").click();
    expect(await page.locator(":target > h3").innerText()).toMatch(/^S002/);
    const inView = () =>
      [...(CSS.highlights.get("found") ?? [])]
        .filter((range) => Math.abs(range.getBoundingClientRect().top - innerHeight / 2) < innerHeight / 2)
        .join(" ");
    await expect.poll(() => page.evaluate(inView), { timeout: 20_000 }).toBe("NGC 1313");
  });

  test.each([
    ["s2", "S002"],
    ["G003", "G003"],
    ["V001", "V001"],
    ["Q001", "Q001"],
    ["S007.2", "S007.2"],
  ])("for the id %s leads first to %s", async (query, id) => {
    await found(query);
    await page.locator(".results h2 a").first().click();
    expect(await page.locator(":target").getAttribute("id")).toBe(id);
  });

  test("marks a superseded decision, and lists it last", async () => {
    await found("M101");
    const headings = await texts(".results h2");
    expect(headings.at(-1)).toMatch(/^D001.*superseded$/);
    expect(headings.filter((heading) => /D002|superseded/.test(heading))).toHaveLength(2);
  });
});

test("a claim says why it has its status and leads there, and a unanimous poll explains its 90%", async () => {
  await page.goto("./threads/T001/");
  expect(await texts(".why")).toEqual([
    expect.stringContaining(
      "V001 adopted it, with 90% in favour: every ballot, but no family counts for more than 30%",
    ),
    expect.stringMatching(/withdrew it in P007\.\s+I misread the table/),
  ]);
  await page.locator(".why").getByRole("link", { name: "V001" }).click();
  expect(await page.locator(":target").innerText()).toMatch(/90%.*Every ballot was in favour.*30%.*goes to nobody/s);
  expect(await press(page.locator(".verify"), "Verify")).toMatch(/^Verified.*drawings of diagrams; pictures/s);
});

test("the matrix filters for what is held up and sorts by neglect, and a stalled idea is not near to ready", async () => {
  await page.goto("./matrix/");
  const ids = () => texts(".matrix tbody .id");
  for (const [held, id] of Object.entries({
    stalled: ["I003"],
    blocked: ["I004"],
    "awaits its owner": ["I005"],
    paused: ["I006"],
  })) {
    await page.getByLabel("Held up").selectOption(held);
    await expect.poll(ids).toEqual(id);
  }
  await page.goto("./matrix/?sort=untouched");
  await expect.poll(ids).toEqual(["I002", "I001", "I003", "I004", "I005", "I006"]);
  await page.goto("./");
  expect(await page.locator("section", { hasText: "Nearest to ready" }).innerText()).not.toContain("I003");
});

test("the matrix names each role in its filter, in its cells and on a phone", async ({ onTestFinished }) => {
  const wide = page.viewportSize();
  onTestFinished(() => page.setViewportSize(wide));
  await page.goto("./matrix/");
  await page.getByLabel("Next role").selectOption({ label: "data packet (M0)" });
  await page.waitForURL(/next=M0$/);
  await page.goto("./matrix/");
  expect(await page.locator('a[href$="I003/#L"]').getAttribute("title")).toMatch(
    /^literature check \(L\) done, 1 shift/,
  );
  const key = page.getByText("Roles, in order: coverage (R0), data packet (M0),");
  expect(await key.isVisible()).toBe(false);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await key.isVisible()).toBe(true);
});

test("a feed parser reads every feed, and each entry leads to the thing itself by a whole address", () => {
  const script = `import feedparser, json, sys
feeds = [feedparser.parse(open(path, "rb")) for path in sys.argv[1:]]
print(json.dumps([[f.version, bool(f.bozo), [[e.content[0].value, e.link, e.updated_parsed[0]] for e in f.entries]] for f in feeds]))`;
  const files = site.files().filter((file) => file.endsWith("feed.xml"));
  const paths = files.map((file) => join(site.out, file));
  const feeds = JSON.parse(String(execFileSync("/usr/bin/python3", ["-c", script, ...paths])));
  expect(files).toEqual(expect.arrayContaining(["feed.xml", "threads/T001/feed.xml", "agents/ada/claude/feed.xml"]));
  expect(feeds.map(([version, isFaulty]) => [version, isFaulty])).toEqual(files.map(() => ["atom10", false]));
  const entries = feeds.flatMap(([, , each]) => each);
  for (const [, link, year] of entries) {
    const [address, place = "main"] = link.replace(PUBLISHED, "").split("#");
    expect([link.startsWith(PUBLISHED), site.read(`${address}index.html`).includes(` id="${place}"`), year]).toEqual([
      true,
      true,
      2026,
    ]);
  }
  const linkOf = (words) => entries.find(([text]) => text.includes(words))[1].replace(PUBLISHED, "");
  expect(["D002 merged", "signal G003", "V001 is carried", "P007", "(S002)"].map(linkOf)).toEqual([
    expect.stringMatching(/^decisions\/D002\//),
    "decisions/D002/#G003",
    "threads/T001/#V001",
    expect.stringMatching(/^threads\/T001\/#P007/),
    "ideas/I001/#S002",
  ]);
});

test("a missing or redacted picture is explained, and `check` warns of a missing one", async () => {
  await page.goto("./ideas/I002/");
  expect(await texts(".prose .caution")).toEqual([
    "The picture “A lost curve” is not shown: the ledger's evidence has no evidence/lost.png.",
    "The picture “A private photo” is not shown: an owner has redacted evidence/photo.png.",
  ]);
  const body =
    "![Here](evidence/new.png) `![Code](evidence/code.png)`\n\n![Astray](plot.png) ![Web](https://example.org/a.png)\n";
  lab.write({ "inbox/a.md": record({ kind: "idea", agent: "ada", title: "New" }, body), "evidence/new.png": "x" });
  const { status, output } = lab.run("check");
  expect([status, output.match(/missing-picture/g).length]).toEqual([0, 1]);
  expect(output).toMatch(/inbox\/a.md:8.*no picture plot.png/s);
});

test("none of that met an error or a broken link", () => {
  expect([...faults, ...site.brokenLinks()]).toEqual([]);
});

/** Runs in a page, and says what a reader would find wrong with its layout. */
function flaws() {
  const found = document.documentElement.scrollWidth > innerWidth ? ["the page is wider than the screen"] : [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { index, 0: number } of node.parentElement.closest("pre") ? [] : node.data.matchAll(/8\.8884e.39/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + number.length);
      if (new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1)
        found.push(`${node.data} breaks`);
    }
  }
  for (const image of document.querySelectorAll(".drawing"))
    if (image.width < 0.84 * image.getAttribute("width")) found.push(`a diagram shrinks to ${image.width}`);
  return found;
}

/**
 * Runs in a page. For each diagram, the least contrast of any of its labels with what is behind it, as the page shows it.
 * The drawing is painted with and without its text, and each label's own box is compared.
 */
async function contrasts() {
  const luminance = (pixels, at) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, part) => sum + weight * (pixels[at + part] / 255) ** 2.2, 0.05);
  const least = [];
  for (const shown of document.querySelectorAll(".drawing")) {
    const source = await new Response(Uint8Array.from(atob(shown.src.split(",")[1]), (c) => c.charCodeAt(0))).text();
    const svg = document.adoptNode(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
    const [width, height] = ["width", "height"].map((side) => 2 * shown.getAttribute(side));
    Object.assign(svg.style, {
      width: `${width}px`,
      height: `${height}px`,
      maxWidth: "none",
      position: "fixed",
      left: 0,
      top: 0,
    });
    const paint = async (text) => {
      const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
      await image.decode();
      const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
      context.fillStyle = getComputedStyle(document.documentElement).backgroundColor;
      context.fillRect(0, 0, width, height);
      context.filter = getComputedStyle(shown).filter;
      context.drawImage(image, 0, 0, width, height);
      return (box) => context.getImageData(box.x, box.y, box.width, box.height).data;
    };
    const [written, blank] = [await paint(source), await paint(source.replace(/<text.*?<\/text>/gs, ""))];
    document.body.append(svg);
    const boxes = [...svg.querySelectorAll("text")]
      .map((text) => text.getBoundingClientRect())
      .filter((box) => box.width > 1);
    svg.remove();
    const contrastIn = (box) => {
      const [ink, paper] = [written(box), blank(box)];
      let most = 1;
      for (let at = 0; at < ink.length; at += 4) {
        const ratio = luminance(ink, at) / luminance(paper, at);
        most = Math.max(most, ratio, 1 / ratio);
      }
      return most;
    };
    least.push(boxes.length ? Math.min(...boxes.map(contrastIn)) : 0);
  }
  return least;
}

/** Runs in a page: whether it has set the formulas as mathematics. */
async function mathematics() {
  const fonts = [...(await document.fonts.ready)]
    .filter(({ status }) => status === "loaded")
    .map(({ family }) => family);
  const boxes = (selector) =>
    [...document.querySelector(selector).children].map((part) => part.getBoundingClientRect());
  const [[base, power], [above, below]] = [boxes(".prose msup"), boxes("[display=block] mfrac")];
  const bracket = document.querySelector("[display=block] mo").getBoundingClientRect();
  return {
    font: fonts.some((family) => family.includes("STIX Two Math")),
    raised: power.bottom < base.bottom,
    stacked: above.bottom <= below.top,
    stretched: bracket.height > 0.8 * (below.bottom - above.top),
  };
}

async function expectReadable(tab) {
  for (const address of ["", "ideas/I003/", "threads/T001/", "decisions/D002/", "ideas/I002/"]) {
    await tab.goto(root + address);
    expect([address, await tab.evaluate(flaws)]).toEqual([address, []]);
  }
  expect(await tab.evaluate(mathematics)).toEqual({ font: true, raised: true, stacked: true, stretched: true });
  const measured = await tab.evaluate(contrasts);
  const faint = Object.keys(DIAGRAMS).flatMap((kind, index) =>
    measured[index] >= 4.5 ? [] : `${kind} ${measured[index]}`,
  );
  expect(faint).toEqual([]);
}

describe.each(["light", "dark"])(
  "on a phone, in %s, numbers, formulas and every kind of diagram can be read",
  (scheme) => {
    test("in Chromium", async () => {
      const { page: phone } = await reader(browser, root, { colorScheme: scheme, viewport: PHONE });
      await expectReadable(phone);
      expect(await violationsOn(phone)).toEqual([]);
    });

    test("in Firefox, where Verify passes too", async ({ onTestFinished }) => {
      const firefox = await puppeteer.launch({
        browser: "firefox",
        executablePath: pathOf("firefox-esr"),
        defaultViewport: PHONE,
        extraPrefsFirefox: { "layout.css.prefers-color-scheme.content-override": Number(scheme === "light") },
      });
      onTestFinished(() => firefox.close());
      const phone = await firefox.newPage();
      await expectReadable(phone);
      expect(await phone.evaluate((each) => matchMedia(`(prefers-color-scheme: ${each})`).matches, scheme)).toBe(true);
      await phone.goto(`${root}threads/T001/`);
      await phone.click("[data-verify]");
      const said = await phone.waitForSelector(".verify .status");
      expect(await said.evaluate(({ textContent }) => textContent)).toBe("Verified");
    });
  },
);
