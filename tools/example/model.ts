// The example's arithmetic. Each function stands alone, because its own source text is what a test runs.
// It is a toy model of an X-ray pulsation search: good enough to be wrong about, and no guide to a real proposal.

/** A row of the table of sources. All of it is assumed for the example, and none of it is a measurement. */
export interface Assumptions {
  target: string;
  /** erg/s. */
  luminosity: number;
  distanceMpc: number;
  pulsedFraction: number;
  /** A second source, as a multiple of the target's brightness. It counts in full once the aperture reaches it. */
  neighbour: { arcsec: number; brightness: number };
}

export interface Design {
  exposureKs: number;
  apertureArcsec: number;
}

export const STATED_ASSUMPTIONS = [
  "$3 \\times 10^{11}$ counts for each erg/cm² that arrives, with no absorption",
  "a share $1 - (1 + (r/5)^2)^{-0.6}$ of a source's counts within $r$ arcseconds",
  "a background of $10^{-6}$ counts a second in each square arcsecond",
  "a sinusoidal pulse, sought with the Rayleigh test in $10^6$ trials at a false-alarm probability of 0.003",
];

export function sourceIn(table: string, target: string): Assumptions {
  const row = table.split("\n").find((line) => line.startsWith(`${target},`)) ?? "";
  const [luminosity = 0, distanceMpc = 0, pulsedFraction = 0, arcsec = 0, brightness = 0] = row
    .split(",")
    .slice(1)
    .map(Number);
  return { target, luminosity, distanceMpc, pulsedFraction, neighbour: { arcsec, brightness } };
}

/** Count rates in the aperture, and the target's share of them. */
export function rates(source: Assumptions, design: Design): { rate: number; share: number } {
  const centimetres = source.distanceMpc * 3.0857e24;
  const whole = (3e11 * source.luminosity) / (4 * Math.PI * centimetres ** 2);
  const rate = whole * (1 - (1 + (design.apertureArcsec / 5) ** 2) ** -0.6);
  const background = 1e-6 * Math.PI * design.apertureArcsec ** 2;
  const neighbour = design.apertureArcsec >= source.neighbour.arcsec ? whole * source.neighbour.brightness : 0;
  return { rate, share: rate / (rate + background + neighbour) };
}

/** The chance of a detection: the Rayleigh statistic is non-central χ² with two degrees of freedom. */
export function detection(source: Assumptions, design: Design): { counts: number; power: number } {
  const { rate, share } = rates(source, design);
  const counts = rate * design.exposureKs * 1000;
  const halfShift = ((counts / share) * (source.pulsedFraction * share) ** 2) / 4;
  const halfThreshold = Math.log(1e6 / 0.003);
  // A Poisson mixture of central χ² tails, each of which is itself a Poisson sum.
  let [missed, weight, term, tail] = [0, Math.exp(-halfShift), Math.exp(-halfThreshold), Math.exp(-halfThreshold)];
  for (let order = 1; order < 200; order++) {
    missed += weight * (1 - tail);
    weight *= halfShift / order;
    term *= halfThreshold / order;
    tail += term;
  }
  return { counts, power: 1 - missed };
}

/** The shortest exposure, in whole ks, that gives a power of 0.9. */
export function exposure(source: Assumptions, design: Design): { neededKs: number } {
  let [low, high] = [0, 2 ** 16];
  while (high - low > 1) {
    const middle = (low + high) / 2;
    if (detection(source, { ...design, exposureKs: middle }).power >= 0.9) high = middle;
    else low = middle;
  }
  return { neededKs: high };
}

/** The rows of a figure: the power up to twice the exposure, at the predicted amplitude and at four fifths of it. */
export function powerCurve(source: Assumptions, design: Design): { rows: Record<string, number | string>[] } {
  const rows = [1, 0.8].flatMap((share) =>
    Array.from({ length: 41 }, (_, step) => {
      const [exposureKs, pulsedFraction] = [(design.exposureKs * step) / 20, source.pulsedFraction * share];
      const { power } = detection({ ...source, pulsedFraction }, { ...design, exposureKs });
      const amplitude = `Amplitude ${Number((pulsedFraction * 100).toFixed(1))}%`;
      return { exposureKs, power: Number(power.toFixed(4)), amplitude };
    }),
  );
  return { rows };
}

/** What the archive already holds on the target. */
export function archived(source: Assumptions, _: Design, archive: string): { pointings: number; archivedKs: number } {
  const rows = archive.split("\n").map((line) => line.split(","));
  const found = rows.filter(([target]) => target === source.target);
  return { pointings: found.length, archivedKs: found.reduce((sum, [, ks]) => sum + Number(ks), 0) };
}
