import { deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { LOCATOR_FORMS } from "../../tools/consensus/locators.ts";
import { constrainerFor, signal } from "./signals.ts";

const le32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const be32 = (value) => le32(value).reverse();
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, "latin1")));

/** A gzip stream ends with the checksum and the length. `zlib.crc32` is too new for Node 20.0. */
const crc32 = (bytes) => gzipSync(bytes).subarray(-8, -4).reverse();

function png(width, height) {
  const chunk = (name, data) => joined(be32(data.length), name, data, crc32(joined(name, data)));
  const pixels = deflateSync(Buffer.alloc((width + 1) * height));
  const header = joined(be32(width), be32(height), [8, 0, 0, 0, 0]);
  return joined("\x89PNG\r\n\x1a\n", chunk("IHDR", header), chunk("IDAT", pixels), chunk("IEND", ""));
}

/** Silence, in one channel of 8 bits at 8 kHz. */
function wav(seconds) {
  const format = joined("fmt ", le32(16), [1, 0, 1, 0], le32(8000), le32(8000), [1, 0, 8, 0]);
  const body = joined("WAVE", format, "data", le32(8000 * seconds), Buffer.alloc(8000 * seconds, 128));
  return joined("RIFF", le32(body.length), body);
}

/** Uncompressed frames of 16 by 16 pixels. */
function film(frames) {
  const frame = joined("FRAME\n", Buffer.alloc(16 * 16 * 1.5));
  return joined("YUV4MPEG2 W16 H16 F10:1 Ip A1:1 C420\n", ...Array(frames).fill(frame));
}

const FILES = {
  "text.txt": "One 🔭\ntwo\n\nthree\n",
  "windows.txt": "\ufeffOne 🔭\r\ntwo\r\n\r\nthree\r\n",
  "table.csv": 'name,note\nM101,"two\nlines"\nM51,one\n',
  "excel.csv": '\ufeffname;note\r\nM101;"two\r\nlines"\r\nM51;one\r\n',
  "data.json": '{ "results": [{ "a/b": null }] }',
  "server.log": "08:47:00 req-42 ok\n",
  "image.png": png(40, 30),
  "sound.wav": wav(2),
  "film.y4m": film(30),
};

/** A kind, a file, the last locator that is in scope, the first that is not, and why. */
const CASES = [
  ["file", "image.png", undefined, { from: 1 }, "takes no locator"],
  ...["text.txt", "windows.txt"].flatMap((file) => [
    ["span", file, { from: 0, to: 17 }, { from: 0, to: 18 }, "17 characters"],
    ["lines", file, { from: 2, to: 4 }, { from: 2, to: 5 }, "4 lines"],
    ["chunk", file, { index: 2 }, { index: 3 }, "2 chunks"],
    ["chunk", file, { index: 1, size: 17 }, { index: 2, size: 17 }, "1 chunk"],
  ]),
  ["lines", "text.txt", { from: 1 }, { from: 0 }, "names no line"],
  ["lines", "text.txt", { from: 2, to: 2 }, { from: 3, to: 2 }, "names no line"],
  ["lines", "text.txt", { index: 1 }, undefined, "incomplete"],
  ["row", "table.csv", { from: 3, to: 3 }, { from: 4, to: 4 }, "3 rows"],
  ["row", "excel.csv", { from: 3, to: 3 }, { from: 4, to: 4 }, "3 rows"],
  ["pointer", "data.json", { pointer: "/results/0/a~1b" }, { pointer: "/results/1" }, "nothing at /results/1"],
  ["pointer", "data.json", "/results", "/constructor", "nothing at /constructor"],
  ["region", "image.png", { x: 30, y: 20, width: 10, height: 10 }, { x: 31, y: 0, width: 10, height: 1 }, "40 by 30"],
  ["frame", "film.y4m", { from: 30, to: 30 }, { from: 31, to: 31 }, "30 frames"],
  ["timestamp", "sound.wav", { from: 1.5, to: 2 }, { from: 1.5, to: 2.1 }, "from 0 to 2 s"],
  ["timestamp", "server.log", { at: "08:47:00" }, { at: "08:48:00" }, "does not mention"],
  ["request", "server.log", { id: "req-42" }, { id: "req-4" }, "does not mention"],
];

const constrainer = await constrainerFor({ type: "number" });
for (const [name, content] of Object.entries(FILES)) constrainer.addEvidence(`evidence/${name}`, content);
const ingest = (kind, file, locator) =>
  constrainer.ingest(signal("ada/claude", 1, { evidence: [{ kind, id: `evidence/${file}`, locator }] }));
const outOfScope = (why) => [{ rule: "evidence-out-of-scope", message: expect.stringContaining(why) }];

test("every kind of pointer has a case", () => {
  expect(new Set(CASES.map(([kind]) => kind))).toEqual(new Set(Object.keys(LOCATOR_FORMS)));
});

test.each(CASES)("a %s of %s: %j is in scope, and %j is not", async (kind, file, inside, outside, why) => {
  expect(await ingest(kind, file, inside)).toMatchObject({ result: "landed" });
  expect((await ingest(kind, file, outside)).problems).toMatchObject(outOfScope(why));
});

test.each([
  ["lines", "image.png", { from: 1 }, "not UTF-8 text"],
  ["pointer", "table.csv", { pointer: "/a" }, "not JSON"],
  ["region", "text.txt", { x: 0, y: 0, width: 1, height: 1 }, "not an image"],
  ["frame", "sound.wav", { from: 1 }, "not a film"],
  ["timestamp", "image.png", { from: 0 }, "not a recording"],
])("a %s cannot point into %s", async (kind, file, locator, why) => {
  expect((await ingest(kind, file, locator)).problems).toMatchObject(outOfScope(why));
});
