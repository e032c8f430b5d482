// An owner's morning under `gatebook serve`, in a browser.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { EMPTY_RUN } from "../../../tools/planner/run-state.ts";
import { openRepository } from "../../../tools/store/branch.ts";
import { RunRef } from "../../../tools/store/run-ref.ts";
import { CLI, idea, Lab, shift } from "../../support/lab.ts";
import { shiftRecord } from "../../support/memory-lab.ts";
import { TRIAL_FILES } from "../../support/trial.ts";
import { launch, reader, violationsOn } from "./browser.ts";

const SLOWLY = { timeout: 100_000 };
let lab: Lab;
let server: ChildProcess;
let page: Page;
let faults: string[];
let url: string;
let ownerUrl: string;

beforeAll(async () => {
  lab = Lab.init(undefined, { rules: 2 });
  lab.land({ ...TRIAL_FILES, "inbox/z.md": idea("A pulsar") });
  const revised = (words) => ({ "ideas/I001/idea.md": `${lab.read("ideas/I001/idea.md")}${words}\n` });
  lab.land({
    "inbox/a.md": shift("ada/claude", "I001", "R2", { asks: ["Is there a <b>2019</b> curve?"] }),
    ...revised("So."),
  });
  lab.land({
    "inbox/a.md": shiftRecord("ada/claude", "R3", "I001", "tests: [ALL_TESTS]\nresults: [ALL_BY_A]\n"),
    ...revised("Thus."),
  });
  lab.land({
    "inbox/a.md": shiftRecord(
      "ada/codex",
      "R4",
      "I001",
      "findings: [{ severity: FATAL, summary: It is too faint }]\nresults: [ALL_BY_B]\n",
    ),
  });
  server = spawn(process.execPath, [CLI, "serve", "--port", "0", "--json"], { cwd: lab.dir, env: lab.env });
  ({ url, ownerUrl } = JSON.parse((await once(server.stdout, "data"))[0]));
  ({ page, faults } = await reader(await launch(), url));
});
afterAll(() => server.kill());

async function act(within, button, words) {
  await within.getByRole("button", { name: button, exact: true }).click();
  await within.getByRole("textbox").fill(words);
  await within.locator("form button").first().click();
}

test("without the token, the overview gives the commands", async () => {
  await page.goto("./");
  expect(await page.locator("[data-need=Q001]").innerText()).toMatch(/<b>2019<\/b> curve.*gatebook answer Q001/s);
  expect(await page.getByRole("button").count()).toBe(0);
  await page.locator("main a.term", { hasText: /^L$/ }).last().click();
  expect(await page.locator(":target").innerText()).toBe("literature check (L)");
});

test("a page on another origin cannot act, even with the token, nor can anybody without it", async () => {
  const authorization = `Bearer ${ownerUrl.split("=")[1]}`;
  const body = JSON.stringify({ act: "kill", id: "I001", words: "Theirs" });
  const other = createServer((_, reply) =>
    reply.setHeader("content-type", "text/html").end(`<iframe src="${ownerUrl}"></iframe>`),
  );
  onTestFinished(() => void other.close());
  await once(other.listen(0, "127.0.0.1"), "listening");
  const elsewhere = `http://127.0.0.1:${other.address().port}`;
  const size = lab.entries().length;
  const tab = await (await page.context().browser().newContext()).newPage();
  await tab.goto(elsewhere);
  await tab.evaluate(
    ([address, authorization, body]) =>
      Promise.allSettled(
        ["cors", "no-cors"].map((mode) => fetch(address, { method: "POST", mode, headers: { authorization }, body })),
      ),
    [`${url}act`, authorization, body],
  );
  expect(await tab.frameLocator("iframe").locator("[data-act]").count()).toBe(0);
  await tab.close();
  const { origin } = new URL(url);
  const statusWith = async (headers, text = body) =>
    (await fetch(`${url}act`, { method: "POST", headers, body: text })).status;
  for (const headers of [
    { authorization, origin: elsewhere },
    { authorization },
    { origin },
    { origin, authorization: "Bearer x" },
  ])
    expect(await statusWith(headers)).toBe(403);
  expect(await statusWith({ origin, authorization }, "{")).toBe(400);
  expect(lab.entries()).toHaveLength(size);
});

test("from the overview an owner answers, dismisses and steers, and the next pack holds each", async () => {
  await page.goto(ownerUrl);
  expect(page.url()).toBe(url);
  const [question, doubt] = ["Q001", "F001"].map((id) => page.locator(`[data-need=${id}]`));
  await act(question, "Answer", "Yes, in the archive");
  await question.waitFor({ state: "detached", ...SLOWLY });
  await act(doubt, "Dismiss", "It was seen in 2019");
  await doubt.waitFor({ state: "detached", ...SLOWLY });
  expect(await page.locator(".fresh").allInnerTexts()).toContainEqual(expect.stringContaining("F001 dismissed"));

  await page.getByRole("link", { name: "I001 A pulsar" }).first().click();
  const steering = page.locator("#steering ~ .acts");
  await act(steering, "Steer", "Prefer XMM");
  await page.locator(".guidance", { hasText: "Prefer XMM" }).waitFor(SLOWLY);
  await steering.getByRole("button", { name: "Park" }).click();
  expect([await violationsOn(page), faults]).toEqual([[], []]);

  const pack = lab.ok("pack", "I001", "L", "--as", "ada/codex");
  for (const words of ["Yes, in the archive", "It was seen in 2019", "Prefer XMM"]) expect(pack).toContain(words);
});

test("an open tab shows a shift that starts, but waits while its owner is writing", async () => {
  await page.goto("./");
  const box = page.locator("#guidance ~ .acts");
  await box.getByRole("button", { name: "Steer" }).click();
  await box.getByRole("textbox").fill("Half a thought");
  const [since, until] = [0, 3_600_000].map((later) => new Date(Date.now() + later).toISOString());
  const lease = {
    subject: "I001",
    role: "L",
    department: "adversarial",
    lane: "fast",
    reads: [],
    agent: "ada/codex",
    engine: "ada/codex",
    slot: 1,
    since,
    until,
  };
  await new RunRef(openRepository(lab.dir), "main").update(() => ({ ...EMPTY_RUN, leases: [lease] }));
  await expect.poll(async () => (await page.request.get("./")).text(), SLOWLY).toContain("Running now");
  for (const _ of [1, 2]) await page.waitForResponse((reply) => reply.request().method() === "HEAD");
  expect(await box.getByRole("textbox").inputValue()).toBe("Half a thought");
  await box.getByRole("button", { name: "Cancel" }).click();
  await expect
    .poll(() => page.locator(".running").innerText(), SLOWLY)
    .toMatch(/literature check \(L\) on I001, by ada\/codex, for \d+ min/);
});
