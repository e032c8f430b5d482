// What a dishonest host or a damaged disk could hand to a reader: each parser gives a fault, and never throws.
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readEveryLine } from "../../tools/audit/lines.ts";
import { isUsableSshKey, sshSignatureHolds } from "../../tools/core/ssh-signature.ts";
import { checkThreadRecord, openLedger, threadRecorder } from "../../tools/index.ts";
import { apply } from "../../tools/ledger/apply.ts";
import { auditTransaction } from "../../tools/ledger/audit.ts";
import { fold } from "../../tools/ledger/state.ts";
import { canonicalJson } from "../../tools/log/canonical-json.ts";
import { readUnverifiedCheckpoint } from "../../tools/log/checkpoint.ts";
import { logLineFault } from "../../tools/records/log-line.ts";
import { transactionsOf } from "../../tools/store/log-files.ts";

const ledger = openLedger(fileURLToPath(new URL("../../", import.meta.url)));
const seed = 7;

const odd = fc.oneof(
  fc.constantFrom(undefined, null, -1, 1e308, "", "__proto__", "I001", [], {}),
  fc.jsonValue({ maxDepth: 2 }),
);

/** A copy in which the value that `steps` lead to is replaced. */
function spoiled(value, [step, ...steps]: number[], replacement) {
  const keys = value && typeof value === "object" ? Object.keys(value) : [];
  if (step === undefined || keys.length === 0) return replacement;
  const key = keys[step % keys.length];
  return Object.assign(structuredClone(value), { [key]: spoiled(value[key], steps, replacement) });
}
const steps = fc.array(fc.noBias(fc.nat(1000)), { minLength: 1, maxLength: 5 });
const asRead = (value) => JSON.parse(JSON.stringify(value));

test("a log with any bytes spliced in is a flaw, or canonical lines", () => {
  const log = Buffer.from(
    `${ledger.entries
      .slice(0, 3)
      .map((entry) => canonicalJson(entry))
      .join("\n")}\n`,
  );
  const splice = fc.property(
    fc.noBias(fc.nat(log.length)),
    fc.nat(40),
    fc.uint8Array({ maxLength: 8 }),
    (at, cut, bytes) => {
      const damaged = Buffer.concat([log.subarray(0, at), bytes, log.subarray(at + cut)]);
      const read = readEveryLine((paths) => paths.map((path) => (path === "log/000000.jsonl" ? damaged : undefined)));
      if ("rule" in read) expect(read.file).toBe("ledger/log/000000.jsonl");
      else expect(`${read.entries.map(canonicalJson).join("\n")}\n`).toBe(String(damaged));
    },
  );
  fc.assert(splice, { seed, numRuns: 2000 });
});

test("an entry with any value in any place is a fault, or a transaction that the rules give", () => {
  const [genesis, ...transactions] = transactionsOf(ledger.entries);
  const state = fold(genesis);
  let faults = 0;
  for (const [index, logged] of transactions.entries()) {
    for (const [path, value] of fc.sample(
      fc.tuple(fc.noBias(fc.nat(1000)), steps, odd).map(([entry, rest, value]) => [[entry, ...rest], value]),
      { seed: seed + index, numRuns: 20 },
    )) {
      const altered = asRead(spoiled(logged, path, value));
      if (altered.some(logLineFault) || auditTransaction(state, altered)) faults += 1;
      else fold([...ledger.entries.slice(0, state.size), ...altered]);
    }
    expect(auditTransaction(state, logged)).toBeUndefined();
    for (const entry of logged) apply(state, entry);
  }
  expect(faults).toBeGreaterThan(15 * transactions.length);
});

test("a thread's record with any value in any place is a fault, or says what it said", () => {
  const record = threadRecorder(ledger)("T001");
  const honest = checkThreadRecord(record);
  expect(honest).toMatchObject({ thread: "T001" });
  const alter = fc.property(steps, odd, (path, value) => {
    const checked = checkThreadRecord(asRead(spoiled(record, path, value)));
    if (!("fault" in checked))
      expect(checked).toMatchObject({ thread: honest.thread, count: honest.count, hash: honest.hash });
  });
  fc.assert(alter, { seed, numRuns: 300 });
});

test("arbitrary text is no checkpoint, key or signature", () => {
  const field = fc.oneof(
    fc.constantFrom("ssh-ed25519", "ssh-rsa", "ecdsa-sha2-nistp256", "sha512").map(Buffer.from),
    fc.uint8Array(),
  );
  const wire = fc
    .array(field, { maxLength: 6 })
    .map((fields) => Buffer.concat(fields.flatMap((bytes) => [Buffer.from([0, 0, 0, bytes.length]), bytes])));
  const parse = fc.property(fc.string({ unit: "binary" }), wire, wire, (text, key, signed) => {
    const blob = Buffer.concat([Buffer.from("SSHSIG\0\0\0\x01"), signed]).toString("base64");
    const signature = `-----BEGIN SSH SIGNATURE-----\n${blob}\n-----END SSH SIGNATURE-----\n`;
    expect(readUnverifiedCheckpoint(text)).toHaveProperty("fault");
    expect(isUsableSshKey(text)).toBe(false);
    const keyLine = `ssh-ed25519 ${key.toString("base64")}`;
    for (const one of [text, signature]) expect(sshSignatureHolds(one, "message", "gatebook", keyLine)).toBe(false);
  });
  fc.assert(parse, { seed, numRuns: 1000 });
});
