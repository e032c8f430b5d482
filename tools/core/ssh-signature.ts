/**
 * Checks what `ssh-keygen -Y sign` writes (OpenSSH's PROTOCOL.sshsig). S(x) is x after its 4-byte length.
 *
 *     armoured blob = "SSHSIG" ‖ uint32 1 ‖ S(public key) ‖ S(namespace) ‖ S(reserved) ‖ S(hash name) ‖ S(signature)
 *     signed bytes  = "SSHSIG" ‖ S(namespace) ‖ S("") ‖ S(hash name) ‖ S(hash of the message)
 *     signature     = S(algorithm) ‖ S(its bytes), and from a security key also flags ‖ uint32 counter (PROTOCOL.u2f)
 */
import { createHash, createPublicKey, type JsonWebKey, type KeyObject, verify } from "node:crypto";

interface SshKey {
  blob: Buffer;
  key: KeyObject;
  /** The signature algorithms that this key may use, each with its hash. Ed25519 brings its own. */
  algorithms: ReadonlyMap<string, string | null>;
  /** From SSH's encoding of a signature to the one that node:crypto takes. */
  decodeSignature: (bytes: Buffer) => Buffer;
  /** Only a security key has one. */
  application?: Buffer;
}

const MAGIC = Buffer.from("SSHSIG");
const ARMOUR = /^-----BEGIN SSH SIGNATURE-----([A-Za-z0-9+/=\s]+)-----END SSH SIGNATURE-----$/;
const RSA_BITS = { least: 2048, most: 16384 };
const USER_PRESENT = 0x01;
const CURVES = {
  nistp256: { crv: "P-256", width: 32, hash: "sha256" },
  nistp384: { crv: "P-384", width: 48, hash: "sha384" },
  nistp521: { crv: "P-521", width: 66, hash: "sha512" },
} as const;

/** Whether the key on this line of a `.pub` file signed the message in that namespace. Malformed input is a no. */
export function sshSignatureHolds(
  armoured: string,
  message: string,
  namespace: string,
  publicKeyLine: string,
): boolean {
  try {
    const signer = parseKeyLine(publicKeyLine);
    const blob = new Wire(Buffer.from(ARMOUR.exec(armoured.trim())?.[1] ?? "", "base64"));
    if (!blob.take(MAGIC.length).equals(MAGIC) || blob.uint32() !== 1) return false;
    if (!blob.string().equals(signer.blob) || namespace === "" || blob.text() !== namespace) return false;
    const [reserved, hashName, signature] = [blob.text(), blob.text(), blob.string()];
    blob.end();
    if (reserved !== "" || (hashName !== "sha256" && hashName !== "sha512")) return false;
    const fields = [namespace, reserved, hashName, hashOf(hashName, message)];
    return signedBy(signer, new Wire(signature), Buffer.concat([MAGIC, ...fields.map(withLength)]));
  } catch {
    return false;
  }
}

/** Whether signatures by the key on this line can be checked: Ed25519, ECDSA, or RSA of at least 2048 bits. */
export function isUsableSshKey(line: string): boolean {
  try {
    parseKeyLine(line);
    return true;
  } catch {
    return false;
  }
}

function signedBy(signer: SshKey, wire: Wire, data: Buffer): boolean {
  const hash = signer.algorithms.get(wire.text());
  if (hash === undefined) return false;
  const signature = signer.decodeSignature(wire.string());
  let signed = data;
  if (signer.application) {
    const flagsAndCounter = wire.take(5);
    if (!(flagsAndCounter.readUInt8() & USER_PRESENT)) return false;
    signed = Buffer.concat([hashOf("sha256", signer.application), flagsAndCounter, hashOf("sha256", data)]);
  }
  wire.end();
  return verify(hash, signed, { key: signer.key, dsaEncoding: "ieee-p1363" }, signature);
}

function parseKeyLine(line: string): SshKey {
  const [, type = "", encoded = ""] = /^(\S+)[ \t]+([A-Za-z0-9+/=]+)(?:[ \t].*)?$/.exec(line.trim()) ?? [];
  const blob = Buffer.from(encoded, "base64");
  const wire = new Wire(blob);
  if (wire.text() !== type) throw new Error("The key is not of the type that its line names.");
  const key = readKey(type, wire);
  const application = type.startsWith("sk-") ? wire.string() : undefined;
  wire.end();
  return { ...key, blob, application };
}

function readKey(type: string, wire: Wire): Omit<SshKey, "blob"> {
  switch (type) {
    case "ssh-ed25519":
    case "sk-ssh-ed25519@openssh.com":
      return ed25519Key(type, wire);
    case "ssh-rsa":
      return rsaKey(wire);
    case "ecdsa-sha2-nistp256":
    case "sk-ecdsa-sha2-nistp256@openssh.com":
      return ecdsaKey(type, "nistp256", wire);
    case "ecdsa-sha2-nistp384":
      return ecdsaKey(type, "nistp384", wire);
    case "ecdsa-sha2-nistp521":
      return ecdsaKey(type, "nistp521", wire);
    default:
      throw new Error("The key's type is not supported.");
  }
}

/** RFC 8709 §4 and §6. */
function ed25519Key(type: string, wire: Wire): Omit<SshKey, "blob"> {
  const key = fromJwk({ kty: "OKP", crv: "Ed25519", x: wire.string().toString("base64url") });
  return { key, algorithms: new Map([[type, null]]), decodeSignature: (bytes) => bytes };
}

/** RFC 8332 §3. The algorithm `ssh-rsa` means SHA-1, which PROTOCOL.sshsig forbids. */
function rsaKey(wire: Wire): Omit<SshKey, "blob"> {
  const [e, n] = [wire.integer(), wire.integer()];
  const key = fromJwk({ kty: "RSA", e: e.toString("base64url"), n: n.toString("base64url") });
  const { modulusLength = 0, publicExponent = 0n } = key.asymmetricKeyDetails ?? {};
  if (modulusLength < RSA_BITS.least || modulusLength > RSA_BITS.most || publicExponent < 3n) {
    throw new Error("The RSA key is too weak or too large.");
  }
  const algorithms = new Map([
    ["rsa-sha2-256", "sha256"],
    ["rsa-sha2-512", "sha512"],
  ]);
  return { key, algorithms, decodeSignature: (bytes) => padded(bytes, n.length) };
}

/** RFC 5656 §3.1 and §3.1.2: the key is the point 0x04 ‖ x ‖ y, and a signature is the integers r and s. */
function ecdsaKey(type: string, curve: keyof typeof CURVES, wire: Wire): Omit<SshKey, "blob"> {
  const { crv, width, hash } = CURVES[curve];
  const [named, point] = [wire.text(), new Wire(wire.string())];
  if (named !== curve || point.take(1)[0] !== 0x04) throw new Error("The key is not a point on its curve.");
  const [x, y] = [point.take(width).toString("base64url"), point.take(width).toString("base64url")];
  point.end();
  const decodeSignature = (bytes: Buffer): Buffer => {
    const pair = new Wire(bytes);
    const [r, s] = [pair.integer(), pair.integer()];
    pair.end();
    return Buffer.concat([padded(r, width), padded(s, width)]);
  };
  return { key: fromJwk({ kty: "EC", crv, x, y }), algorithms: new Map([[type, hash]]), decodeSignature };
}

function fromJwk(key: JsonWebKey): KeyObject {
  return createPublicKey({ key, format: "jwk" });
}

function hashOf(name: string, data: Buffer | string): Buffer {
  return createHash(name).update(data).digest();
}

function padded(integer: Buffer, width: number): Buffer {
  return Buffer.concat([Buffer.alloc(width - integer.length), integer]);
}

function withLength(field: Buffer | string): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(Buffer.byteLength(field));
  return Buffer.concat([length, Buffer.from(field)]);
}

/** Reads SSH's wire types (RFC 4251 §5), and throws where the bytes do not fit. */
class Wire {
  #rest: Buffer;

  constructor(bytes: Buffer) {
    this.#rest = bytes;
  }

  take(length: number): Buffer {
    if (length > this.#rest.length) throw new Error("The data ends early.");
    const taken = this.#rest.subarray(0, length);
    this.#rest = this.#rest.subarray(length);
    return taken;
  }

  uint32(): number {
    return this.take(4).readUInt32BE();
  }

  string(): Buffer {
    return this.take(this.uint32());
  }

  text(): string {
    return this.string().toString();
  }

  /** A positive mpint, without the zero byte that keeps its sign. */
  integer(): Buffer {
    const bytes = this.string();
    return bytes[0] === 0 ? bytes.subarray(1) : bytes;
  }

  end(): void {
    if (this.#rest.length > 0) throw new Error("The data goes on past its end.");
  }
}
