import { sha256Hex } from "../log/digest.ts";

const STRINGS = String.raw`"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?`;
/** A string is matched only so that what looks like a comment inside it is kept. Nothing here backtracks. */
const IN_JAVASCRIPT = new RegExp(String.raw`(${STRINGS})|//[^\n]*|/\*[^]*?(?:\*/|$)`, "g");
const ELSEWHERE = new RegExp(String.raw`"""[^]*?(?:"""|$)|(${STRINGS})|#[^\n]*`, "g");

/** The same for two programs that differ only in white space and comments. Logged, so its answers may never change. */
export function codeFingerprint(code: Uint8Array, isJavaScript: boolean): string {
  const text = new TextDecoder().decode(code);
  const bare = text.replace(isJavaScript ? IN_JAVASCRIPT : ELSEWHERE, (_, string = "") => string);
  return sha256Hex(bare.replace(/\s+/g, "")).slice(0, 32);
}

/** That of a file with no code in it, such as a Python package's `__init__.py`. */
export const NO_CODE = codeFingerprint(new Uint8Array(), false);
