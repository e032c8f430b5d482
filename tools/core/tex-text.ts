// TeX in a title or a name, as arXiv and ADS write it, turned into the characters that it stands for.
import { own } from "./json.ts";

const GREEK_NAMES =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega";
/** In Unicode's order, from α. */
const GREEK = GREEK_NAMES.split(" ").map((name, at) => [name, String.fromCharCode(0x3b1 + at)] as const);

const SIGNS: Record<string, string> = Object.fromEntries([
  ...GREEK.flatMap(([name, letter]) => [
    [name, letter],
    [`var${name}`, letter],
    [`up${name}`, letter],
    [`text${name}`, letter],
    [name.replace(/^./, (first) => first.toUpperCase()), letter.toUpperCase()],
  ]),
  ...`sim ∼ simeq ≃ approx ≈ lesssim ≲ gtrsim ≳ le ≤ leq ≤ ge ≥ geq ≥ lt < gt > ll ≪ gg ≫ ne ≠ neq ≠ pm ± mp ∓ times ×
    cdot · propto ∝ infty ∞ sqrt √ to → rightarrow → leftrightarrow ↔ odot ☉ sun ☉ oplus ⊕ earth ⊕ star ⋆ ast ∗ circ °
    deg ° textdegree ° prime ′ arcmin ′ arcsec ″ ell ℓ hbar ℏ textendash – textemdash — textquoteright ’ ldots … dots …
    ss ß o ø O Ø l ł L Ł i i j j aa å AA Å ae æ AE Æ oe œ OE Œ`
    .split(/\s+/)
    .flatMap((word, at, words) => (at % 2 ? [] : [[word, words[at + 1]]])),
]);

const ACCENTS: Record<string, string> = {
  "`": "\u0300",
  "'": "\u0301",
  "^": "\u0302",
  "~": "\u0303",
  "=": "\u0304",
  u: "\u0306",
  ".": "\u0307",
  '"': "\u0308",
  r: "\u030a",
  H: "\u030b",
  v: "\u030c",
  c: "\u0327",
  k: "\u0328",
};

/** Commands that change only how their argument looks. */
const STYLE =
  /^(?:(?:text|math)(?:[a-z]{2}|cal|scr|frak|normal|su(?:b|per)script)?|emph|em|rm|it|bf|sc|tt|sf|cal|bm|boldsymbol|ensuremath|[mh]box|operatorname|bar|overline|hat|tilde|vec|left|right|url)$/;
const ACCENTED = /\\([`'^~=."]|[urHvck](?![a-zA-Z])) ?(?:\{\\?([a-zA-Z])\}|\\?([a-zA-Z]))/g;

/** Any other command keeps its name, as `\log` should. */
export function withoutTeX(text: string): string {
  return text
    .replace(ACCENTED, (_, accent: string, braced, bare) => `${braced ?? bare}${ACCENTS[accent]}`)
    .replace(/\\([a-zA-Z]+)/g, (_, name: string) => own(SIGNS, name) ?? (STYLE.test(name) ? "" : name))
    .replace(/\\([_&%#$])/g, "$1")
    .replace(/ı(?=\p{M})/gu, "i")
    .normalize();
}

/** For lower-case text: `α-synuclein` is also typed as `alpha-synuclein`. A word in Greek is left as it is. */
export function withGreekSpelled(text: string): string {
  return text.replace(
    /(?<![α-ω])[α-ω](?![α-ω])/g,
    (letter) => GREEK.find(([, each]) => each === letter.replace("ς", "σ"))?.[0] ?? letter,
  );
}
