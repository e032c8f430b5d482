// Takes the README's two pictures from ledger/: a page of its proposal, and a test from its dashboard.
// It needs `chromium` and `pdftoppm` on the PATH.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { serveSite } from "../dist/publisher/serve.js";
import { findProgram } from "../dist/system/programs.js";

const site = await serveSite({ dir: ".", port: 0 });
const browser = await chromium.launch({ executablePath: findProgram("chromium"), args: ["--disable-lcd-text"] });

try {
  const pdf = await fetch(`${site.url}proposals/I001.pdf`);
  const secondPage = ["-png", "-r", "90", "-f", "2", "-singlefile", "-", "docs/images/proposal"];
  execFileSync("pdftoppm", secondPage, { input: Buffer.from(await pdf.arrayBuffer()) });

  const page = await browser.newPage({ viewport: { width: 640, height: 900 }, deviceScaleFactor: 1.5 });
  await page.goto(`${site.url}ideas/I001/`);
  await page.locator('.test[data-test="held-out-gain"]').first().screenshot({ path: "docs/images/test.png" });
} finally {
  await browser.close();
  await site.close();
}
