import { beforeAll, expect, test } from "vitest";
import { idea, Lab, record, shift } from "../../support/lab.ts";
import { SCIENTIFIC_DRAFT } from "../../support/scientific-draft.ts";
import { Site } from "../../support/site.ts";
import { host, launch, press, reader, violationsOn } from "./browser.ts";

let visit: () => ReturnType<typeof reader>;

beforeAll(async () => {
  const lab = Lab.init();
  lab.land({
    "inbox/a.md": idea("The mass of $\\alpha$ Cen"),
    "inbox/b.md": record({ kind: "thread", agent: "ada", title: "Is $x^2 < 1$?" }, SCIENTIFIC_DRAFT),
  });
  lab.land({
    "inbox/a.md": shift("ada/claude", "I001", "M0", {
      handoff: { done: "Fit \\(\\chi^2\\)", found: "$5", next: "$6" },
    }),
    "evidence/I001/a.csv": "1\n",
  });
  lab.land({ "ideas/I001/draft.md": SCIENTIFIC_DRAFT });
  const [browser, root] = [await launch(), await host(new Site(lab))];
  visit = () => reader(browser, root);
});

test("Chromium sets a draft's formulas as TeX would, in the site's own font", async () => {
  const { page, faults } = await visit();
  await page.goto("./ideas/I001/");
  const draft = page.locator(".paper");
  const fonts = await page.evaluate(async () =>
    [...(await document.fonts.ready)].map((font) => font.family + font.status),
  );
  expect(fonts.join()).toMatch(/STIX Two Math"?loaded/);
  const text = await draft.textContent();
  expect(text).toMatch(/\$500 for compute and \$1,200.*ℝ.*𝐯.*𝒛.*and \(1\).*\(A\).*\(3\).*seventy.*eighty/su);
  expect(text).not.toContain("\\");
  const signs = draft.locator(".scroll", { hasText: "(A)" }).locator("mo", { hasText: "=" });
  const [upper, lower] = await signs.evaluateAll((all) => all.map((sign) => sign.getBoundingClientRect().x));
  expect(upper).toBeCloseTo(lower, 0);
  expect(await page.locator("h1 math, .handoff math").count()).toBe(2);
  expect(await page.locator(".traced").innerText()).toBe("0 of 3 numbers traced");
  await draft.getByRole("link", { name: "the method" }).click();
  expect(await page.locator(":target").innerText()).toBe("2. Method");
  expect([...faults, ...(await violationsOn(page))]).toEqual([]);
});

test("a post with formulas in its title and its text verifies, until the title's formula is changed", async () => {
  const { page } = await visit();
  await page.goto("./threads/T001/");
  expect(await press(page.locator(".verify"), "Verify")).toMatch(/^Verified/);
  await page.reload();
  await page.locator("h1 msup").evaluate((power) => {
    power.outerHTML = `<msub>${power.innerHTML}</msub>`;
  });
  expect(await press(page.locator(".verify"), "Verify")).toContain("not what was signed");
});
