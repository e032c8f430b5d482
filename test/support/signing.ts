// Signs as `ssh-keygen -Y sign` does, with a key made for this process. tools/core/ssh-signature.ts has the format.
import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { SIGNATURE_NAMESPACE } from "../../tools/ledger/signatures.ts";

const { publicKey, privateKey } = generateKeyPairSync("ed25519");

const uint32 = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
const wire = (...parts) =>
  Buffer.concat(parts.map((part) => Buffer.from(part)).flatMap((bytes) => [uint32(bytes.length), bytes]));

const BLOB = wire("ssh-ed25519", Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url"));
export const SIGNING_KEY = `ssh-ed25519 ${BLOB.toString("base64")}`;

export function signatureOf(message) {
  const [magic, terms] = [Buffer.from("SSHSIG"), [SIGNATURE_NAMESPACE, "", "sha512"]];
  const signed = Buffer.concat([magic, wire(...terms, createHash("sha512").update(message).digest())]);
  const blob = Buffer.concat([
    magic,
    uint32(1),
    wire(BLOB, ...terms, wire("ssh-ed25519", sign(null, signed, privateKey))),
  ]);
  return `-----BEGIN SSH SIGNATURE-----\n${blob.toString("base64")}\n-----END SSH SIGNATURE-----\n`;
}
