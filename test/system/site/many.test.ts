// A ledger of 5,000 ideas: its matrix is in pages, and its search index in parts.
import type { Browser } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { idea, Lab } from "../../support/lab.ts";
import { Site } from "../../support/site.ts";
import { host, launch, reader } from "./browser.ts";

let site: Site;
let browser: Browser;
let root: string;
const visit = () => reader(browser, root);
const ids = (page) => page.locator(".matrix tbody .id").allTextContents();

beforeAll(async () => {
  const lab = Lab.init();
  for (let first = 1; first <= 5000; first += 500) {
    const numbers = Array.from({ length: 500 }, (_, n) => 10_000 + first + n);
    lab.land(Object.fromEntries(numbers.map((n) => [`inbox/${n}.md`, idea(`Quasar q${n}`)])));
  }
  [site, browser] = [new Site(lab), await launch()];
  root = await host(site);
}, 900_000);

/** Follows a link far down a list, comes back, and waits until that link is in view again. */
async function backFrom(page, link) {
  await link.click();
  await page.waitForURL(/ideas/);
  await page.goBack();
  const isInView = (element) => Math.abs(element.getBoundingClientRect().top - innerHeight / 2) < innerHeight / 2;
  await expect.poll(() => link.evaluate(isInView), { timeout: 100_000 }).toBe(true);
}

test("the matrix lays out 200 rows at a time, and its filters look through every page", async () => {
  const { page, faults } = await visit();
  await page.goto("./matrix/");
  expect(await ids(page)).toHaveLength(200);
  await page.getByRole("link", { name: "25", exact: true }).click();
  await page.waitForURL(/25\/$/);
  expect((await ids(page)).at(-1)).toBe("I5000");
  await page.getByLabel("Find").fill("q12345");
  await page.getByText("1 of 5000 ideas").waitFor({ timeout: 100_000 });
  expect(await ids(page)).toEqual(["I2345"]);
  await page.getByLabel("Find").fill("q14");
  await page.getByText("1000 of 5000 ideas").waitFor();
  expect(await ids(page)).toHaveLength(200);
  await page.getByRole("button", { name: "Show more" }).click();
  await page.getByText("the first 400 are shown").waitFor();
  await backFrom(page, page.locator(".matrix tbody th a").nth(350));
  expect(await ids(page)).toHaveLength(400);
  expect(faults).toEqual([]);
});

test("the matrix says so when its other pages cannot be had", async () => {
  const { page } = await visit();
  await page.route(/matrix\/\d+\/$/, (route) => route.abort());
  await page.goto("./matrix/?q=q12345");
  await expect.poll(() => page.locator("output").innerText(), { timeout: 30_000 }).toMatch(/^Not filtered/);
});

test("a search finds every idea, though the index is in parts", async () => {
  const { page, faults } = await visit();
  expect(Number(site.read("pagefind/count.json"))).toBeGreaterThan(2);
  await page.goto("./search/?q=quasar");
  await page.getByText("the first 20 of 5000 pages").waitFor();
  await page.getByRole("button", { name: "Show more" }).click();
  await backFrom(page, page.locator(".results h2 a").nth(35));
  for (const id of ["I1000", "I1001"]) {
    await page.goto(`./search/?q=q1${id.slice(1)}`);
    expect(await page.locator(".results h2 a").first().getAttribute("href")).toContain(`/lab/ideas/${id}/?`);
  }
  expect(faults).toEqual([]);
});
