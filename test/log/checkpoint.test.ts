import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  formatCheckpoint,
  openCheckpoint,
  parseCheckpoint,
  readUnverifiedCheckpoint,
  signCheckpoint,
} from "../../tools/log/checkpoint.ts";
import { leafHash, rootOf } from "../../tools/log/merkle.ts";
import { rotationHolds, signRotation } from "../../tools/log/rotation.ts";
import { openSignedNote, parseVerifierKey, verifierKeyOf, writeSignedNote } from "../../tools/log/signed-note.ts";

const seedOf = (byte: number) => new Uint8Array(32).fill(byte);
const origin = "example.org/log";
const [seed, key, otherKey] = [seedOf(1), verifierKeyOf(origin, seedOf(1)), verifierKeyOf(origin, seedOf(2))];
const checkpoint = { origin, size: 3, root: rootOf(["a", "b", "c"].map(leafHash)) };
const [text, note] = [formatCheckpoint(checkpoint), signCheckpoint(checkpoint, seed)];
const fault = (words = "") => ({ fault: expect.stringContaining(words) });

const editsOf = (original: string) =>
  fc
    .tuple(
      fc.nat(original.length),
      fc.nat(3),
      fc.string({ unit: fc.constantFrom(..."\n\r\0 +=—A0\ud800"), maxLength: 3 }),
    )
    .map(([at, cut, put]) => original.slice(0, at) + put + original.slice(at + cut))
    .filter((edited) => edited !== original);

describe("a checkpoint", () => {
  it("opens with its own key only", () => {
    expect(key).toMatch(/^example\.org\/log\+8f13f9e4\+/);
    expect(openCheckpoint(note, key)).toEqual(checkpoint);
    expect(readUnverifiedCheckpoint(note)).toEqual(checkpoint);
    expect(openCheckpoint(note, otherKey)).toEqual(fault("not signed by"));
    expect(openCheckpoint(writeSignedNote(text, "example.org", seed), verifierKeyOf("example.org", seed))).toEqual(
      fault("origin"),
    );
  });

  it("fails when any one byte changes", () => {
    const bytes = Buffer.from(note);
    const opens = (at: number, byte: number) =>
      !("fault" in openCheckpoint(Buffer.from(bytes.with(at, byte)).toString(), key));
    for (const [at, byte] of bytes.entries()) {
      // The character before base64's padding has spare bits, which a lax decoder ignores.
      const masks = bytes[at + 1] === "=".charCodeAt(0) ? [...Array(256).keys()].slice(1) : [0x01, 0x20, 0x80];
      expect(masks.filter((mask) => opens(at, byte ^ mask))).toEqual([]);
    }
  });

  it("gives a fault, and never throws, after any small edit to it or its key", () => {
    const property = fc.property(editsOf(note), editsOf(key), (editedNote, editedKey) => {
      expect(openCheckpoint(editedNote, key)).toEqual(fault());
      expect(parseVerifierKey(editedKey)).toEqual(fault());
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it("has one spelling", () => {
    const property = fc.property(editsOf(text), (edited) => {
      const parsed = parseCheckpoint(edited);
      return "fault" in parsed || formatCheckpoint(parsed) === edited;
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
    for (const size of ["03", "+3", "3e0", "-0", "", "9007199254740993"]) {
      expect(parseCheckpoint(text.replace("\n3\n", `\n${size}\n`))).toEqual(fault("size"));
    }
  });

  it("names Windows line ends as the cause", () => {
    expect(openCheckpoint(note.replaceAll("\n", "\r\n"), key)).toEqual(fault("Windows line end"));
  });
});

describe("a signed note", () => {
  const lineBy = (name: string, byte: number, signed = text) =>
    writeSignedNote(signed, name, seedOf(byte)).slice(signed.length + 1);

  it("may carry witnesses' signatures, but no failing one by the known key", () => {
    expect(openSignedNote(note + lineBy("witness", 3).repeat(16), key)).toEqual({ text });
    expect(openSignedNote(note + lineBy(origin, 1, "other\n"), key)).toEqual(fault("does not match"));
    expect(openSignedNote(note + lineBy("witness", 3).repeat(100), key)).toEqual(fault("more than 100"));
  });

  it("may hold empty lines, under a key whose base64 holds a plus", () => {
    const byte = [...Array(20).keys()].find((n) => verifierKeyOf("é", seedOf(n)).split("+").length > 3);
    expect(byte).toBeDefined();
    const own = seedOf(Number(byte));
    expect(openSignedNote(writeSignedNote("a\n\n😀\n\n", "é", own), verifierKeyOf("é", own))).toEqual({
      text: "a\n\n😀\n\n",
    });
  });

  it("is never written so that it cannot be read", () => {
    for (const name of ["", "a b", "a+b"]) expect(() => writeSignedNote(text, name, seed)).toThrow("cannot name a key");
    for (const bad of ["no line end", "a\0\n"]) expect(() => writeSignedNote(bad, origin, seed)).toThrow("line feed");
    expect(() => signCheckpoint({ ...checkpoint, size: -1 }, seed)).toThrow("size");
  });
});

describe("a rotation", () => {
  const rotation = { origin, size: 3, key: otherKey, ballotKey: "age1next" };
  const signature = signRotation(rotation, seed);

  it("holds under the old key only", () => {
    expect([key, otherKey, "junk"].map((old) => rotationHolds(rotation, signature, old))).toEqual([true, false, false]);
    for (const bad of ["", "?", signature.slice(4)]) expect(rotationHolds(rotation, bad, key)).toBe(false);
  });

  it.each([{ origin: "other" }, { size: 4 }, { key }, { ballotKey: "age1other" }])("fails with %o", (change) => {
    expect(rotationHolds({ ...rotation, ...change }, signature, key)).toBe(false);
  });
});
