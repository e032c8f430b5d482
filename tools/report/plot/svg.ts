// Text enters a drawing only through `text`, and never as an attribute.

export const FONT_SIZE = 11;
export const INK = "#222";

type Attributes = Record<string, string | number>;

export function tag(name: string, attributes: Attributes, ...inside: string[]): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? rounded(value) : value}"`,
  );
  return `<${name}${written.join("")}${inside.length ? `>${inside.join("")}</${name}>` : "/>"}`;
}

export function text(words: string, x: number, y: number, anchor: string, more: Attributes = {}): string {
  const safe = words
    .toWellFormed()
    .replace(/[\p{Cc}\p{Noncharacter_Code_Point}]/gu, " ")
    .replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return safe && tag("text", { x, y, "text-anchor": anchor, ...more }, safe);
}

/** A line through these points. It breaks at one that is absent, and a point that stands alone is still a dot. */
export function path(points: number[][], attributes: Attributes): string {
  const isThere = (point: number[] | undefined): boolean => point?.every(Number.isFinite) ?? false;
  const steps = points.map((point, index) => {
    if (!isThere(point)) return "";
    const place = point.map(rounded).join(" ");
    return isThere(points[index - 1]) ? `L${place}` : `M${place}${isThere(points[index + 1]) ? "" : "h0"}`;
  });
  return steps.join("") && tag("path", { d: steps.join(""), fill: "none", ...attributes });
}

/** An estimate, since the font is the reader's. */
export function widthOf(words: string, size = FONT_SIZE): number {
  const narrow = words.match(/[iljtfr.,:;()' ⁻⁰¹²³⁴-⁹]/g)?.length ?? 0;
  return size * (0.66 * words.length - 0.28 * narrow);
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}
