import { execFileSync } from "node:child_process";
import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { isUsableSshKey, sshSignatureHolds } from "../../tools/core/ssh-signature.ts";

const home = mkdtempSync(join(tmpdir(), "gatebook-ssh-"));
afterAll(() => rmSync(home, { recursive: true }));

const MESSAGE = '{"agent":"zoë"}';
const sshKeygen = (args: string[], input = "") =>
  execFileSync("ssh-keygen", args, {
    input,
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home },
    encoding: "utf8",
    stdio: "pipe",
  });
const armour = (blob: Uint8Array) =>
  `-----BEGIN SSH SIGNATURE-----\n${Buffer.from(blob).toString("base64")}\n-----END SSH SIGNATURE-----\n`;

function newKey(file: string, type: string, bits: string) {
  sshKeygen(["-q", "-t", type, "-b", bits, "-N", "", "-C", "a comment", "-f", file]);
  return readFileSync(join(home, `${file}.pub`), "utf8");
}

describe.each([
  ["ed25519", "256"],
  ["rsa", "2048"],
  ["ecdsa", "256"],
  ["ecdsa", "384"],
  ["ecdsa", "521"],
])("%s %s", (type, bits) => {
  const file = type + bits;
  const key = newKey(file, type, bits);
  const signWith = (hash: string) =>
    sshKeygen(["-Y", "sign", "-f", file, "-n", "gatebook", "-O", `hashalg=${hash}`], MESSAGE);

  it.each(["sha256", "sha512"])("holds over %s for that message, namespace and key only", (hash) => {
    const signature = signWith(hash);
    expect(isUsableSshKey(key)).toBe(true);
    expect(sshSignatureHolds(signature, MESSAGE, "gatebook", key)).toBe(true);
    expect(sshSignatureHolds(signature.replaceAll("\n", "\r\n"), MESSAGE, "gatebook", key)).toBe(true);
    expect(sshSignatureHolds(signature, `${MESSAGE}\n`, "gatebook", key)).toBe(false);
    expect(sshSignatureHolds(signature, MESSAGE, "git", key)).toBe(false);
    expect(sshSignatureHolds(signature, MESSAGE, "gatebook", newKey(file + hash, type, bits))).toBe(false);
  });

  it("fails when any byte is changed, cut or added", () => {
    const blob = Buffer.from(signWith("sha512").replace(/-----.*-----/g, ""), "base64");
    const holds = (bytes: Uint8Array) => sshSignatureHolds(armour(bytes), MESSAGE, "gatebook", key);
    const spoiled = [...blob.entries()].flatMap(([at, byte]) => [blob.with(at, byte ^ 1), blob.subarray(0, at)]);
    expect([blob, ...spoiled, Uint8Array.of(...blob, 0)].filter(holds)).toEqual([blob]);
  });
});

it("has no use for a weak, mislabelled or broken key", () => {
  const key = newKey("sound", "ed25519", "256");
  const lines = [newKey("weak", "rsa", "1024"), key.replace("ssh-ed25519", "ssh-rsa"), key.slice(0, 60), key + key, ""];
  expect(lines.filter(isUsableSshKey)).toEqual([]);
});

// No hardware takes part: the test plays the security key, and ssh-keygen confirms that it played it right.
it("takes a simulated security key's signature only if it was touched", () => {
  const wire = (...fields: (string | Buffer)[]) =>
    Buffer.concat(fields.flatMap((field) => [Buffer.of(0, 0, 0, field.length), Buffer.from(field)]));
  const sha256 = (data: string | Buffer) => createHash("sha256").update(data).digest();
  const [type, magic] = ["sk-ssh-ed25519@openssh.com", Buffer.from("SSHSIG")];
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const keyBlob = wire(type, publicKey.export({ format: "der", type: "spki" }).subarray(-32), "ssh:");
  const signatureWith = (flags: number) => {
    const state = Buffer.of(flags, 0, 0, 0, 7);
    const data = Buffer.concat([magic, wire("gatebook", "", "sha256", sha256(MESSAGE))]);
    const raw = sign(null, Buffer.concat([sha256("ssh:"), state, sha256(data)]), privateKey);
    const signature = Buffer.concat([wire(type, raw), state]);
    return armour(Buffer.concat([magic, Buffer.of(0, 0, 0, 1), wire(keyBlob, "gatebook", "", "sha256", signature)]));
  };

  writeFileSync(join(home, "sk.sig"), signatureWith(1));
  expect(sshKeygen(["-Y", "check-novalidate", "-n", "gatebook", "-s", "sk.sig"], MESSAGE)).toContain("Good");
  const key = `${type} ${keyBlob.toString("base64")}`;
  expect([1, 0].map((flags) => sshSignatureHolds(signatureWith(flags), MESSAGE, "gatebook", key))).toEqual([
    true,
    false,
  ]);
});
