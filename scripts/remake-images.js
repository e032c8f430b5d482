// Takes the README's two pictures from the dashboard of ledger/. It needs `chromium` on the PATH.

import { chromium } from "playwright-core";
import { findProgram } from "#tools/system/programs";
import { serveSite } from "../dist/publisher/serve.js";

const site = await serveSite({ dir: ".", port: 0 });
const browser = await chromium.launch({
  executablePath: findProgram("chromium"),
  args: ["--disable-lcd-text"],
});
const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });

async function shoot(name, first, last = first) {
  const [{ x, y, width }, end] = await Promise.all([first, last].map((each) => page.locator(each).boundingBox()));
  const clip = { x: x - 16, y: Math.max(0, y - 12), width: width + 32, height: end.y + end.height - y + 24 };
  await page.screenshot({ path: `docs/images/${name}.png`, fullPage: true, clip });
}

try {
  await page.goto(`${site.url}matrix/`, { waitUntil: "networkidle" });
  await shoot("matrix", ".masthead", ".legend");
  await page.locator('.matrix tr[data-lifecycle="killed"] th a').first().click();
  await page.getByRole("button", { name: "Re-run" }).first().click();
  await page.locator(".outcome .status").waitFor();
  await page.evaluate(() => scrollTo(0, 0));
  await shoot("gate-history", "section:has(> #gates)");
} finally {
  await browser.close();
  await site.close();
}
