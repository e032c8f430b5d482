import type { MathJsInstance } from "mathjs";
import { shortened } from "../core/wording.ts";
import { mathjs } from "./libraries.ts";
import { misreading } from "./misreading.ts";
import type { Scale } from "./state.ts";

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
  [/′′|''|"/g, "arcsec"],
  [/[′']/g, "arcmin"],
  [/_?[☉⊙]/g, "sun"],
  [/μ/g, "u"],
  [/Å/g, "angstrom"],
  [/Ω/g, "ohm"],
  [/%/g, "percent"],
  [/[·⋅]/g, " "],
  [/\*\*/g, "^"],
  // Journals write `erg s-1 cm-2`.
  [/(?<=[a-z])(-?\d+)/gi, "^$1"],
];

const LONGEST = 60;
const MEND = "Use its usual symbol, such as km, Mpc or erg/s. Letter case matters.";

let math: MathJsInstance | undefined;

export function scaleOf(typed: string): Scale {
  const plain = typed.slice(0, LONGEST).normalize("NFKC").replaceAll("−", "-");
  const name = SIGNS.reduce((text, [sign, word]) => text.replace(sign, word), plain);
  const unit = shortened(typed, 40);
  const scale = typed.length <= LONGEST && parsed(name);
  if (!scale) throw misreading({ code: "unknown-unit", unit }, MEND, "unknown-unit");
  // Some read `J/kg K` as J/(kg K), and others as (J/kg) K.
  if (/\/\s*[^\s/(*]+[\s*]+[^\s/*]/.test(name))
    throw misreading({ code: "ambiguous-unit", unit }, "Put brackets round all that divides.", "ambiguous-fact");
  return scale;
}

function parsed(name: string): Scale | undefined {
  math ??= withExtraUnits();
  try {
    const { dimensions, value, units } = math.unit(1, name) as unknown as Parsed;
    const zero = units.length === 1 && units[0]?.power === 1 ? units[0].unit.offset : 0;
    const base = dimensions.flatMap((power, index) => (power ? `${BASES[index]}^${power}` : [])).join(" ");
    const scale = { factor: value, offset: zero * value, base: base.replace(/\^1(?![\d.])/g, "") };
    return Number.isFinite(value) && value > 0 ? scale : undefined;
  } catch {
    return undefined;
  }
}

/** An instance of its own, so that a program that uses mathjs too sees none of these units. */
function withExtraUnits(): MathJsInstance {
  const instance = mathjs().create({});
  instance.createUnit(EXTRA);
  return instance;
}

/** In the order of mathjs's dimensions, and then those that `EXTRA` adds. */
const BASES = ["kg", "m", "s", "A", "K", "cd", "mol", "rad", "bit", "mag", "count"];

interface Parsed {
  value: number;
  dimensions: number[];
  units: { power: number; unit: { offset: number } }[];
}
