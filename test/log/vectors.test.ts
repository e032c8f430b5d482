import { readdirSync, readFileSync } from "node:fs";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { base64 } from "@scure/base";
import { expect, it } from "vitest";
import { canonicalJson } from "../../tools/log/canonical-json.ts";
import { openCheckpoint } from "../../tools/log/checkpoint.ts";
import {
  consistencyProof,
  inclusionProof,
  leafHash,
  rootOf,
  verifyConsistency,
  verifyInclusion,
} from "../../tools/log/merkle.ts";
import { openSignedNote } from "../../tools/log/signed-note.ts";
import { describeWithSharedData, sharedData } from "../support/shared-data.ts";

const text = (path: string) => readFileSync(sharedData(`vectors/${path}`), "utf8");
const json = (path: string) => JSON.parse(text(path));
const hashes = (proof: string[] | null) => (proof ?? []).map((hash) => base64.decode(hash));

function filesIn(folder: string) {
  const names = readdirSync(sharedData(`vectors/${folder}`));
  expect(names).not.toEqual([]);
  return names;
}

describeWithSharedData("the RFC 8785 vectors", () => {
  it.each(filesIn("jcs/input"))("%s", (name) => {
    const canonical = canonicalJson(json(`jcs/input/${name}`));
    expect(canonical).toBe(text(`jcs/output/${name}`));
    const hex = text(`jcs/outhex/${name.replace(".json", ".txt")}`).replace(/\s/g, "");
    expect(Buffer.from(canonical).toString("hex")).toBe(hex.toLowerCase());
  });

  it.each(text("jcs/es6-numbers.txt").trim().split(/\r?\n/))("the double %s", (line) => {
    const [bits, spelling] = line.split(",");
    expect(canonicalJson(Buffer.from(bits.padStart(16, "0"), "hex").readDoubleBE())).toBe(spelling);
  });
});

describeWithSharedData("the Merkle tree and signed note vectors", () => {
  const roots = json("merkle/roots.json");
  const leaves = roots.leafInputsHex.map((hex: string) => leafHash(hexToBytes(hex)));

  it("leaf hashes and roots", () => {
    expect(leaves.map(bytesToHex)).toEqual(roots.leafHashesHex);
    const sizes = [...Array(leaves.length + 1).keys()];
    expect(sizes.map((size) => bytesToHex(rootOf(leaves.slice(0, size))))).toEqual(roots.rootHexByTreeSize);
  });

  it.each(filesIn("merkle/inclusion"))("inclusion %s", (name) => {
    const v = json(`merkle/inclusion/${name}`);
    const tree = { size: v.treeSize, root: base64.decode(v.root) };
    expect(verifyInclusion(base64.decode(v.leafHash), v.leafIdx, hashes(v.proof), tree)).toBe(!v.wantErr);
    if (!v.wantErr) expect(inclusionProof(leaves.slice(0, v.treeSize), v.leafIdx)).toEqual(hashes(v.proof));
  });

  it.each(filesIn("merkle/consistency"))("consistency %s", (name) => {
    const v = json(`merkle/consistency/${name}`);
    const older = { size: v.size1, root: base64.decode(v.root1) };
    const newer = { size: v.size2, root: base64.decode(v.root2) };
    expect(verifyConsistency(older, newer, hashes(v.proof))).toBe(!v.wantErr);
    if (!v.wantErr) expect(consistencyProof(leaves.slice(0, v.size2), v.size1)).toEqual(hashes(v.proof));
  });

  it.each(filesIn("merkle/log").filter((name) => name.startsWith("checkpoint.")))("%s", (name) => {
    const { verifierKey, entriesUtf8 } = json("merkle/log/log.json");
    const size = Number(name.split(".")[1]);
    expect(openCheckpoint(text(`merkle/log/${name}`), verifierKey)).toEqual({
      origin: "example.com/log/testdata",
      size,
      root: rootOf(entriesUtf8.slice(0, size).map(leafHash)),
    });
  });

  it("the specification's own note", () => {
    const { note, verifierKey } = json("merkle/signed-note-c2sp.json");
    expect(openSignedNote(note, verifierKey)).toEqual({ text: note.slice(0, note.indexOf("\n") + 1) });
  });
});
