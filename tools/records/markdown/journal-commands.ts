// Commands that astronomy's journals define, and a few of LaTeX's own, which not every typesetter here knows. They are
// written out when a text is read, so the page and every export set them alike.
const ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];

/** A unit's mark that stands over the decimal point, as in `1\farcs5`. */
const overPoint = (mark: string): string => String.raw`{.\!\!^{${mark}}}`;

const MEANINGS = new Map(
  Object.entries({
    AA: String.raw`\text{Å}`,
    angstrom: String.raw`\text{Å}`,
    micron: String.raw`{\mu\mathrm{m}}`,
    sun: String.raw`{\odot}`,
    Sun: String.raw`{\odot}`,
    astrosun: String.raw`{\odot}`,
    earth: String.raw`{\oplus}`,
    Earth: String.raw`{\oplus}`,
    Msun: String.raw`{M_\odot}`,
    Lsun: String.raw`{L_\odot}`,
    Rsun: String.raw`{R_\odot}`,
    degr: String.raw`{^\circ}`,
    arcdeg: String.raw`{^\circ}`,
    arcmin: String.raw`{^\prime}`,
    arcsec: String.raw`{^{\prime\prime}}`,
    fdg: overPoint(String.raw`\circ`),
    farcm: overPoint(String.raw`\prime`),
    farcs: overPoint(String.raw`\prime\prime`),
    fd: overPoint(String.raw`\mathrm{d}`),
    fh: overPoint(String.raw`\mathrm{h}`),
    fm: overPoint(String.raw`\mathrm{m}`),
    fs: overPoint(String.raw`\mathrm{s}`),
    la: String.raw`\lesssim`,
    ga: String.raw`\gtrsim`,
    mbox: String.raw`\text`,
    ensuremath: "",
  }),
);

const TEXT = /\\(?:text|mbox)\s*\{[^{}]*\}/g;
const COMMAND = /\\ion\s*\{([A-Za-z]{1,2})\}\s*\{([1-9]\d?|[IVXivx]{1,7})\}|\\([a-zA-Z]+|.)/gs;

export function withJournalCommands(tex: string): string {
  // Pandoc cannot set one `\text` inside another.
  const lettered = tex.replace(TEXT, (text) => text.replace(/\\AA(?![a-zA-Z])/g, "Å"));
  return lettered.replace(COMMAND, (typed, element?: string, stage = "", name = "") =>
    element ? String.raw`{\text{${element}}\,\text{${inRoman(stage)}}}` : (MEANINGS.get(name) ?? typed),
  );
}

function inRoman(stage: string): string {
  const count = Number(stage);
  return count ? "X".repeat(Math.floor(count / 10)) + ROMAN_UNITS[count % 10] : stage.toUpperCase();
}
