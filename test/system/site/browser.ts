import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import axe from "axe-core";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { afterAll } from "vitest";

const closers = [];
afterAll(() => Promise.all(closers.map((close) => close())));

export const pathOf = (program) => String(execFileSync("sh", ["-c", `command -v ${program}`])).trim();

export async function launch() {
  const browser = await chromium.launch({ executablePath: pathOf("chromium") });
  closers.push(() => browser.close());
  return browser;
}

/** Serves a site on loopback under its base path and nowhere else, and gives its address. */
export async function host({ out, base }) {
  const files = sirv(out, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  closers.push(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}${base}`;
}

/** A tab with a history of its own. `faults` gathers its errors and dialogs, and what it tried to ask of another host. */
export async function reader(browser, root, options = {}) {
  const context = await browser.newContext({ baseURL: root, viewport: { width: 1440, height: 900 }, ...options });
  const faults = [];
  await context.route(
    (url) => url.origin !== new URL(root).origin,
    (route) => {
      faults.push(`asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.on("console", (message) => message.type() === "error" && faults.push(`${page.url()}: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`${page.url()}: ${error.message}`));
  page.on("dialog", (dialog) => {
    faults.push(`a dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  return { page, faults };
}

export async function violationsOn(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })");
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${page.url()} ${id}: ${html.slice(0, 160)}`));
}

/** Presses Verify or Re-run by the keyboard, and gives what it then says. */
export async function press(frame, name) {
  await frame.getByRole("button", { name, exact: true }).press("Enter");
  await frame.locator(".outcome .status").first().waitFor();
  return frame.locator(".outcome").innerText();
}
