// Typst code is written in code mode only, never as markup, and text enters it only through `string`.

declare const isCode: unique symbol;
/** A Typst expression. */
export type Code = string & { readonly [isCode]: true };

export function string(text: string): Code {
  const escaped = text.replace(/["\\\p{Cc}\u2028\u2029]/gu, (char) => `\\u{${char.charCodeAt(0).toString(16)}}`);
  return `"${escaped}"` as Code;
}

/** A template tag. It takes no plain string, so the type checker finds any text that has not been through `string`. */
export function code(fixed: TemplateStringsArray, ...parts: (Code | number | boolean)[]): Code {
  return String.raw({ raw: fixed }, ...parts) as Code;
}

/** One piece of content after another. */
export function sequence(parts: Code[]): Code {
  if (parts.length === 1 && parts[0]) return parts[0];
  return `{[];${parts.join(";")}}` as Code;
}

export function array(items: Code[]): Code {
  return `(${items.map((item) => `${item},`).join("")})` as Code;
}
