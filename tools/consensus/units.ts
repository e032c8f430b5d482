import { Misreading } from "./misreading.ts";
import type { Scales } from "./quantity.ts";

/** The astronomer's units, by the IAU's resolutions of 2012 and 2015, and a few that mathjs lacks. */
const EXTRA = {
  au: { definition: "149597870700 m", aliases: ["AU"] },
  pc: { definition: `${(648000 / Math.PI) * 149597870700} m`, prefixes: "short" },
  parsec: { definition: "1 pc", prefixes: "long", aliases: ["parsecs"] },
  ly: { definition: "9460730472580800 m", prefixes: "short", aliases: ["lyr"] },
  yr: { definition: "31557600 s", prefixes: "short" },
  d: { definition: "86400 s" },
  mas: { definition: "0.001 arcsec" },
  Jy: { definition: "1e-26 W / m^2 / Hz", prefixes: "short" },
  Msun: { definition: "1.988409870698051e30 kg" },
  Lsun: { definition: "3.828e26 W" },
  mph: { definition: "1 mi / h" },
  percent: { definition: "0.01" },
  mag: {},
  count: { aliases: ["counts", "ct", "cts"] },
};

const SIGNS: [RegExp, string][] = [
  [/°\s*([CF])\b/g, "deg$1"],
  [/°/g, "deg"],
  [/″|′′/g, "arcsec"],
  [/′/g, "arcmin"],
  [/μ/g, "u"],
  [/Å/g, "angstrom"],
  [/Ω/g, "ohm"],
  [/%/g, "percent"],
  [/[·⋅]/g, " "],
  [/\*\*/g, "^"],
  // Journals write `erg s-1 cm-2`.
  [/(?<=[a-z])(-?\d+)/gi, "^$1"],
];

let loaded: Promise<Scales> | undefined;

export function loadScales(): Promise<Scales> {
  loaded ??= load();
  return loaded;
}

async function load(): Promise<Scales> {
  const { create, createUnitDependencies, unitDependencies } = await import("mathjs");
  const math = create({ ...createUnitDependencies, ...unitDependencies });
  math.createUnit(EXTRA);
  return (typed) => {
    const plain = typed.normalize("NFKC").replaceAll("−", "-");
    const name = SIGNS.reduce((text, [sign, word]) => text.replace(sign, word), plain);
    try {
      const { dimensions, value, units } = math.unit(1, name) as unknown as Parsed;
      const zero = units.length === 1 && units[0]?.power === 1 ? units[0].unit.offset : 0;
      if (!Number.isFinite(value) || value <= 0) throw new RangeError(name);
      const base = dimensions.flatMap((power, index) => (power ? `${BASES[index]}^${power}` : [])).join(" ");
      return { factor: value, offset: zero * value, base: base.replace(/\^1(?![\d.])/g, "") };
    } catch {
      const mend = "Use its usual symbol, such as km, Mpc or erg/s. Letter case matters.";
      throw new Misreading(`has the unit "${typed.slice(0, 40)}", which is not known`, mend, "unknown-unit");
    }
  };
}

/** In the order of mathjs's dimensions, and then those that `EXTRA` adds. */
const BASES = ["kg", "m", "s", "A", "K", "cd", "mol", "rad", "bit", "mag", "count"];

interface Parsed {
  value: number;
  dimensions: number[];
  units: { power: number; unit: { offset: number } }[];
}
