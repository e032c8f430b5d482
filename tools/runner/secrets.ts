import type { Diagnostic } from "../core/diagnostic.ts";
import { errorIn, type Offer } from "../ledger/offer.ts";

/** A worker runs as the user, so it could have read the key file. */
const LEDGER_KEY: [string, string] = ["the ledger key", "gatebook-key-1:"];

/** Where work holds a secret, as it is or in the usual encodings. No diagnostic repeats it. */
export function secretsIn(
  { changes, outside }: Offer,
  secrets: readonly [name: string, value: string][],
): Diagnostic[] {
  const files = [...changes, ...outside.map((path) => ({ path, bytes: undefined }))];
  return files.flatMap(({ path, bytes = new Uint8Array() }) => {
    const content = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    return [...secrets, LEDGER_KEY].flatMap(([name, value]) => {
      const mend = "Take it out. The ledger keeps its history, so a secret never lands.";
      if (spellingsOf(value).some((spelt) => path.includes(spelt))) {
        return errorIn("", { rule: "secret", message: `a file's name holds the value of ${name}`, mend });
      }
      const at = spellingsOf(value)
        .map((spelt) => content.indexOf(spelt))
        .find((index) => index >= 0);
      if (at === undefined) return [];
      const line = content.toString("latin1", 0, at).split("\n").length;
      return { ...errorIn(path, { rule: "secret", message: `this file holds the value of ${name}`, mend }), line };
    });
  });
}

/** For what an engine printed, before it is shown or leaves the machine. */
export function withoutSecrets(text: string, secrets: readonly [name: string, value: string][]): string {
  return secrets.reduce(
    (rest, [name, value]) => spellingsOf(value).reduce((left, spelt) => left.replaceAll(spelt, `[${name}]`), rest),
    text,
  );
}

function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  // Base64 takes bytes in threes, so what stands before a value decides which of its bytes share their digits.
  const base64 = [0, 1, 2].map((from) => bytes.toString("base64", from, bytes.length - ((bytes.length - from) % 3)));
  const hex = bytes.toString("hex");
  return [value, JSON.stringify(value).slice(1, -1), hex, hex.toUpperCase(), ...base64];
}
