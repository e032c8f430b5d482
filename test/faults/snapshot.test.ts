import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { CLI, idea, Lab, scratch } from "../support/lab.ts";
import { bothReadings, layersIn, seeds, snapshotIn } from "../support/snapshot.ts";

let lab: Lab;
let status: string;

beforeAll(() => {
  lab = Lab.init();
  lab.land(seeds(530));
  forget();
  lab.env.GATEBOOK_NOW = new Date(Date.now() + 60_000).toISOString();
  status = lab.ok("status", "--json");
});

const forget = () => fs.rmSync(snapshotIn(lab.dir), { recursive: true, force: true });
const contents = () => layersIn(lab.dir).map((file) => fs.readFileSync(file, "latin1"));

const DAMAGE = {
  cut: (bytes, at) => bytes.subarray(0, at),
  flipped: (bytes, at) => bytes.fill(bytes[at] ^ 1, at, at + 1),
  zeroed: (bytes, at) => bytes.fill(0, at, Math.min(bytes.length, at + 4096)),
  shifted: (bytes, at) => Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + 1)]),
  "another layer's": (_, __, other) => other,
};

test.each(Object.keys(DAMAGE))("a layer that is %s gives the same answers, and is made again", (name) => {
  const sound = contents();
  const places = fc.sample(fc.tuple(fc.nat(1), fc.nat(999)), { seed: 19, numRuns: 6 });
  for (const [index, thousandths] of [[0, 0], [1, 0], ...places]) {
    const [bytes, other] = [sound[index], sound[1 - index]].map((text) => Buffer.from(text, "latin1"));
    fs.writeFileSync(
      layersIn(lab.dir)[index],
      DAMAGE[name](bytes, Math.floor((bytes.length * thousandths) / 1000), other),
    );
    if (thousandths % 2) expect(lab.run("status", "--json")).toMatchObject({ stdout: status, stderr: "" });
    expect(new Set(bothReadings(lab.dir)).size).toBe(1);
    expect(String(contents()) === String(sound)).toBe(true);
  }
});

test("rubbish in place of every file, or of the folder, is passed over", () => {
  for (const name of fs.readdirSync(snapshotIn(lab.dir))) fs.writeFileSync(join(snapshotIn(lab.dir), name), "rubbish");
  expect(lab.run("status", "--json")).toMatchObject({ stdout: status, stderr: "" });
  forget();
  fs.writeFileSync(snapshotIn(lab.dir), "rubbish");
  expect(lab.run("status", "--json")).toMatchObject({ stdout: status, stderr: "" });
  forget();
});

test("eight processes that make it at once agree, and leave one set of layers", async () => {
  forget();
  const replies = await Promise.all(Array.from({ length: 8 }, () => lab.start("status", "--json")));
  expect(new Set(replies.map(({ output }) => output))).toEqual(new Set([status]));
  expect(lab.ok("status", "--json")).toBe(status);
  expect(fs.readdirSync(snapshotIn(lab.dir)).filter((name) => !name.startsWith("digests"))).toHaveLength(2);
});

test.each([
  ["read-only and damaged", (folder) => ["--ro-bind", folder, folder]],
  ["on a full disk", (folder) => ["--size", "4096", "--tmpfs", folder]],
])("one that is %s gives the same answers", (_, mount) => {
  lab.ok("status");
  const [lower] = layersIn(lab.dir);
  fs.truncateSync(lower, fs.statSync(lower).size >> 1);
  const args = ["--dev-bind", "/", "/", ...mount(snapshotIn(lab.dir)), process.execPath, CLI, "status", "--json"];
  const reply = spawnSync("bwrap", args, { cwd: lab.dir, env: lab.env, encoding: "utf8" });
  expect(reply).toMatchObject({ status: 0, stdout: status, stderr: "" });
});

test("another build reads none of this one's layers", () => {
  const other = scratch();
  const root = new URL("../..", import.meta.url).pathname;
  fs.cpSync(join(root, "dist/bin"), join(other, "dist/bin"), { recursive: true });
  fs.copyFileSync(join(root, "package.json"), join(other, "package.json"));
  fs.writeFileSync(join(other, "dist/bin/build-id"), "another");
  forget();
  lab.ok("status");
  const args = [join(other, "dist/bin/gatebook.js"), "status", "--json"];
  expect(spawnSync(process.execPath, args, { cwd: lab.dir, env: lab.env, encoding: "utf8" }).stdout).toBe(status);
  expect(layersIn(lab.dir)).toHaveLength(4);
});

test("the reducer lands on damaged layers what the audit expects", () => {
  for (const file of layersIn(lab.dir)) fs.truncateSync(file, fs.statSync(file).size >> 1);
  expect(lab.land({ "inbox/a.md": idea("Next") }).ids).toEqual(["I531"]);
  expect(lab.json("verify")).toMatchObject({ ok: true, diagnostics: [] });
});
