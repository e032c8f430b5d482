// What contributors can write, in good faith and in bad.
import type { Browser } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { Lab, record, shift } from "../../support/lab.ts";
import { Site } from "../../support/site.ts";
import { host, launch, press, reader, violationsOn } from "./browser.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const SCRIPT = `</title>"'><script>alert(1)</script><img src=x onerror=alert(1)>`;
const SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="alert(1)"><script>alert(1)</script></svg>`;
const diagram = (source) => `\`\`\`mermaid\n${source}\n\`\`\``;

const RICH = [
  "| Band | Rate |\n| --- | ---: |\n| soft | 3 |",
  "A claim.[^1] Then $E = mc^2$, and\n\n$$\n\\int_0^1 x\\,dx\n$$\n\n[^1]: Its source.",
  "```js\nconst a = 1 < 2;\n```",
  diagram("flowchart LR\n  a --> b"),
  "![A curve](evidence/curve.png) and [the next idea](../I002/idea.md)\n",
].join("\n\n");

const HOSTILE = [
  SCRIPT,
  '<iframe srcdoc="<script>alert(1)</script>"></iframe><style>main{display:none}</style>',
  "[one](javascript:alert(1)) [two](JaVa&#9;Script:alert(1)) [three](data:text/html,x) [four](evidence/plot.svg) [five](evidence/page.html)",
  "![far](https://pictures.invalid/a.png) ![near](evidence/plot.svg) $\\href{javascript:alert(1)}{six}$",
  diagram(
    'flowchart LR\n  a["<img src=x onerror=alert(1)><script>alert(1)</script>"] --> b\n  click a "javascript:alert(1)"',
  ),
  "Before $\\frac{1$ between $x^2$.",
  diagram("flowchart LR\n  a --> ((("),
  "The last words.\n",
].join("\n\n");

let site: Site;
let browser: Browser;
let root: string;
const visit = (options?) => reader(browser, root, options);

beforeAll(async () => {
  const lab = Lab.init();
  lab.land({
    "inbox/1.md": record({ kind: "idea", agent: "ada", title: "Rich" }, RICH),
    "inbox/2.md": record({ kind: "idea", agent: "ada", title: SCRIPT }, HOSTILE),
    "inbox/3.md": record({ kind: "thread", agent: "ada", title: SCRIPT }, `${SCRIPT}\n\n${RICH}`),
    "evidence/curve.png": Buffer.from(PIXEL, "base64"),
    "evidence/plot.svg": SVG,
    "evidence/page.html": SCRIPT,
  });
  lab.land({
    "inbox/a.md": shift("ada/claude", "I002", "M0", { handoff: { done: SCRIPT, found: SCRIPT, next: SCRIPT } }),
    "inbox/b.md": shift("ada/claude", "I001", "M0", {
      handoff: { done: "Read the lightcurve", found: "Nothing", next: "Wait" },
    }),
    "evidence/I002/a.csv": "1\n",
    "evidence/I001/b.csv": "2\n",
  });
  lab.land({ "inbox/a.md": record({ kind: "digest", agent: "ada", thread: "T001", replyTo: "T001" }, RICH) });
  lab.git("remote", "add", "origin", "https://ada:secret-token@forge.invalid/ada/lab.git");
  [site, browser] = [new Site(lab), await launch()];
  root = await host(site);
});

test("a body renders tables, footnotes, mathematics, code, diagrams, pictures and links", async () => {
  const { page, faults } = await visit({ javaScriptEnabled: false });
  await page.goto("./ideas/I001/");
  const body = page.locator(".prose");
  expect(await body.locator("td").allInnerTexts()).toEqual(["soft", "3"]);
  expect(await body.locator("math:visible").count()).toBe(2);
  expect(await body.locator("pre:visible").innerText()).toContain("1 < 2");
  expect(await body.locator("img").evaluateAll((all) => all.map((each) => each.naturalWidth > 0))).toEqual([
    true,
    true,
  ]);
  await body.locator("sup a").click();
  expect(await page.locator(":target").innerText()).toContain("Its source.");
  await body.getByText("the next idea").click();
  expect(page.url()).toBe(`${root}ideas/I002/`);
  expect(faults).toEqual([]);
});

test("a record links to its source on the forge, without the remote's token", () => {
  expect(site.page("ideas/I001/").querySelector("a.source").href).toBe(
    "https://forge.invalid/ada/lab/blob/main/ledger/ideas/I001/idea.md",
  );
  expect(site.files().filter((file) => site.read(file).includes("secret-token"))).toEqual([]);
});

describe("a hostile record", () => {
  test("runs nothing on any page that shows it, even without the content security policy", async () => {
    const { page, faults } = await visit({ bypassCSP: true });
    for (const address of ["", "matrix/", "ideas/I002/", "threads/", "threads/T001/", "log/1/", "search/?q=alert"]) {
      await page.goto(`./${address}`);
      await page.getByText(SCRIPT).first().waitFor();
      const planted = "main :is(script, iframe, style, [onerror], [src=x], [href^=javascript i], [href^=data])";
      expect(await page.locator(planted).count()).toBe(0);
    }
    for (const words of ["four", "five"]) {
      await page.goto("./ideas/I002/");
      await page.getByRole("link", { name: words }).click();
      expect(await page.evaluate(() => document.contentType)).toBe("text/plain");
    }
    expect(faults).toEqual([]);
    expect(site.brokenLinks()).toEqual([]);
  });

  test("would be stopped by that policy if it got through", async () => {
    const { page, faults } = await visit();
    await page.route(`${root}ideas/I002/`, (route) =>
      route.fulfill({
        contentType: "text/html",
        body: site.read("ideas/I002/index.html").replace("The last words.", "<script>alert(1)</script>"),
      }),
    );
    await page.goto("./ideas/I002/");
    expect(faults).toEqual([expect.stringContaining("Content Security Policy")]);
  });

  test("spoils only its broken formula and its broken diagram", async () => {
    const { page, faults } = await visit();
    await page.goto("./ideas/I002/");
    const body = page.locator(".prose").first();
    expect(await body.locator(".broken-formula").allInnerTexts()).toEqual([
      "\\href{javascript:alert(1)}{six}",
      "\\frac{1",
    ]);
    expect(await body.locator("msup").count()).toBe(1);
    expect(await body.locator("figure img").count()).toBe(1);
    expect(await body.innerText()).toMatch(/could not be drawn.*The last words/s);
    expect([...faults, ...(await violationsOn(page))]).toEqual([]);
  });

  test("still verifies, as does all that a body can hold", async () => {
    const { page } = await visit();
    await page.goto("./threads/T001/");
    expect(await page.locator("#digest + .paper table").count()).toBe(1);
    expect(await press(page.locator(".verify"), "Verify")).toMatch(/^Verified/);
    expect(await violationsOn(page)).toEqual([]);
  });
});

test("a search finds the last word of a handoff's line, and shows a formula once", async () => {
  const { page } = await visit();
  await page.goto("./search/?q=lightcurve");
  expect(await page.locator(".results li").innerText()).toMatch(/I001.*lightcurve\W+Nothing/s);
  await page.goto("./search/?q=claim+source");
  expect(await page.locator(".results li", { hasText: "I001" }).innerText()).toContain("E=mc2, and");
});
