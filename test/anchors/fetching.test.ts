import { createHash } from "node:crypto";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { attack, checkAnchors, frozenLab } from "../support/frozen.ts";
import { type Lab, scratch, shift } from "../support/lab.ts";

const PAGE = "<p>The distance is\n  <b>8.58</b> Mpc.</p>";
const TABLE = "1\n2\n3\n";
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const asked = [];
let at = "";
let lab: Lab;

const server = createServer(({ url, headers }, reply) => {
  asked.push(`${headers.host.split(":")[0]}${url}`);
  const routes = {
    "/page": () => reply.end(PAGE),
    "/table": () => reply.end(TABLE),
    "/moved": () => reply.writeHead(302, { location: "/page" }).end(),
    // The same server, under a name that is not allowed.
    "/away": () => reply.writeHead(302, { location: `${at.replace("127.0.0.1", "localhost")}/page` }).end(),
    "/loop": () => reply.writeHead(307, { location: "/loop" }).end(),
    "/large": () => reply.end("x".repeat(2 ** 20 + 1)),
    "/down": () => reply.writeHead(503).end(),
    "/slow": () => reply.write("The dis"),
  };
  (routes[url] ?? (() => reply.writeHead(404).end()))();
});

beforeAll(async () => {
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  at = `http://127.0.0.1:${server.address().port}`;
  lab = frozenLab("allowedHosts: [127.0.0.1]\nlimits: { snapshotMiB: 1, fetchSeconds: 3 }", {
    "evidence/distance.js": `console.log({ mpc: Number(/<b>(.*)<.b>/.exec(readInput("${at}/page"))[1]) })`,
    "evidence/rows.js": `console.log({ rows: readInput("${at}/table").split("\\n").length - 1 })`,
    "evidence/cached.js": `console.log({ length: readInput("${sha256("large")}").length })`,
  });
});
afterAll(() => server.close().closeAllConnections());

const refetch = (path, test = { quote: "The distance is 8.58 Mpc." }) => ({ kind: "refetch", url: at + path, ...test });

test("a page that does not give what was said is a note, and no redirect leaves the allowed hosts", async () => {
  const anchors = [
    refetch("/page", { quote: "9 Mpc" }),
    ...["/away", "/loop", "/large", "/gone"].map((path) => refetch(path)),
  ];
  expect(await checkAnchors(lab, anchors)).toEqual({
    result: "landed",
    said: [
      "does not hold the quote",
      "leads to localhost, which is not an allowed host",
      "more than 10 times",
      "limit of 1 MiB",
      "answers 404",
    ].map((words) => expect.stringContaining(words)),
  });
  expect(asked.filter((request) => request.startsWith("localhost"))).toEqual([]);
});

test.each([
  ["/down", "it answers 503"],
  ["/slow", "it took over 3 s"],
])("an outage at %s waits, and is no mismatch", async (path, reason) => {
  expect(await checkAnchors(lab, [refetch(path)])).toEqual({
    result: "waiting",
    said: [expect.stringContaining(reason)],
  });
});

test("a host that is not allowed, and an anchor with two tests, are refused before anything is fetched", async () => {
  const anchors = [
    { ...refetch("/page"), url: at.replace("127.0.0.1", "localhost") },
    refetch("/page", { quote: "a", sha256: sha256("a") }),
  ];
  expect(await checkAnchors(lab, anchors)).toEqual({
    result: "refused",
    said: ["localhost is not an allowed host", "a `refetch` anchor has one test of its page"],
  });
});

test("an input outside git is fetched once by its digest, or taken from the host's cache", async () => {
  const rows = (digest) => ({
    kind: "recompute",
    code: "evidence/rows.js",
    inputs: [{ url: `${at}/table`, sha256: digest }],
    expect: { rows: 3 },
  });
  expect((await checkAnchors(lab, [rows(sha256("other"))])).said).toEqual([
    expect.stringContaining(`its digest is ${sha256(TABLE)}`),
  ]);
  for (const _ of [1, 2])
    expect(await checkAnchors(lab, [rows(sha256(TABLE))])).toEqual({ result: "landed", said: [] });
  expect(asked.filter((request) => request.endsWith("/table"))).toHaveLength(2);

  const cached = { kind: "recompute", code: "evidence/cached.js", inputs: [sha256("large")], expect: { length: 5 } };
  expect(await checkAnchors(lab, [cached])).toEqual({
    result: "waiting",
    said: [expect.stringContaining("gatebook cache <file>")],
  });
  const file = join(scratch(), "large.fits");
  writeFileSync(file, "large");
  expect(lab.ok("cache", file).trim()).toBe(sha256("large"));
  expect(lab.land({ "inbox/attack.md": attack(cached) }).news).toContain("replayed by the host only");
  expect(lab.json("verify", "--replay").replayed).toBe(1);
  rmSync(join(lab.home, ".cache"), { recursive: true });
  expect(lab.json("verify", "--replay")).toMatchObject({
    ok: true,
    replayed: 0,
    trusted: expect.arrayContaining([expect.stringMatching(/^1 replay that/)]),
  });
});

test("a quote, a digest or code moves a gate, and the snapshot lets it be judged again with no network", async () => {
  const anchors = [
    refetch("/moved"),
    refetch("/page", { sha256: sha256(PAGE) }),
    refetch("/page", { code: "evidence/distance.js", expect: { mpc: 8.58 } }),
  ];
  const gates = ["novelty", "soundness", "testability"].map((gate, index) => ({
    gate,
    to: "passed",
    anchor: anchors[index],
  }));
  lab.write({
    "inbox/ruling.md": shift("ada/gemini", "I001", "R5", { rulings: [{ finding: "F001", verdict: "upheld" }], gates }),
  });
  expect((await lab.start("reduce")).status).toBe(0);
  expect(lab.json("status").ideas[0].gates).toMatchObject({
    novelty: "passed",
    soundness: "passed",
    testability: "passed",
  });
  expect(lab.read(`evidence/snapshots/${sha256(PAGE)}.txt`)).toBe(PAGE);
  const before = asked.length;
  expect(JSON.parse((await lab.start("verify", "--replay", "--json")).output)).toMatchObject({ ok: true, replayed: 3 });
  expect(asked).toHaveLength(before);
});

// Its stand-in is a shell script.
test.skipIf(process.platform === "win32")(
  "a runtime's image goes to the container engine with no network and its limits, and without one it waits",
  async () => {
    const image = `example.org/r@sha256:${"0".repeat(64)}`;
    const own = frozenLab(`runtimes: [{ name: r, command: [Rscript], extensions: [r], image: "${image}" }]`, {
      "evidence/a.R": "",
      "evidence/a.csv": "1",
    });
    const anchors = [{ kind: "recompute", code: "evidence/a.R", inputs: ["evidence/a.csv"], expect: { n: 1 } }];
    // A stand-in for an engine that cannot start, which reports how it was called. No real engine is run here.
    const bin = scratch();
    writeFileSync(join(bin, "podman"), `#!/bin/sh\necho "$@" > ${bin}/call\necho "no such image" >&2\nexit 125\n`);
    chmodSync(join(bin, "podman"), 0o755);
    own.env.PATH = `${bin}:${own.env.PATH}`;
    expect(await checkAnchors(own, anchors)).toEqual({
      result: "waiting",
      said: [expect.stringContaining("could not start the runtime r: no such image")],
    });
    const call = readFileSync(join(bin, "call"), "utf8");
    for (const part of [
      "--network none",
      "--read-only",
      "--memory 256m",
      "--pids-limit 64",
      ":/ledger:ro",
      image,
      "Rscript evidence/a.R evidence/a.csv",
    ])
      expect(call).toContain(part);
  },
);
