// The arithmetic of model.ts, written another way, for the script that owes a test's second result.
// Each function's own source text is what is run, so they use nothing but each other.
import type { Assumptions, Design } from "./model.ts";

export function inAperture(source: Assumptions, { apertureArcsec }: Design): { rate: number; share: number } {
  const flux = source.luminosity / (4 * Math.PI) / (source.distanceMpc * 3.0857e24) ** 2;
  const enclosed = 1 - Math.exp(-0.6 * Math.log1p(apertureArcsec ** 2 / 25));
  const neighbour = source.neighbour.arcsec > apertureArcsec ? 0 : source.neighbour.brightness;
  const all = 3e11 * flux * (enclosed + neighbour) + (Math.PI * apertureArcsec ** 2) / 1e6;
  return { rate: 3e11 * flux * enclosed, share: (3e11 * flux * enclosed) / all };
}

/** The power is the chance that a Poisson count whose mean is half the threshold does not pass one whose mean is half the shift. */
export function chanceOfDetection(source: Assumptions, design: Design): { power: number } {
  const { rate, share } = inAperture(source, design);
  const [signal, noise] = [250 * design.exposureKs * rate * share * source.pulsedFraction ** 2, Math.log(1e6 / 0.003)];
  let [power, ofNoise, ofSignal, atLeast] = [0, Math.exp(-noise), Math.exp(-signal), 1];
  for (let count = 0; count < 120; count++) {
    power += ofNoise * atLeast;
    atLeast -= ofSignal;
    ofSignal *= signal / (count + 1);
    ofNoise *= noise / (count + 1);
  }
  return { power };
}

export function shortestExposure(source: Assumptions, design: Design): { neededKs: number } {
  let tooShort = 0;
  for (let step = 2 ** 15; step >= 1; step /= 2)
    if (chanceOfDetection(source, { ...design, exposureKs: tooShort + step }).power < 0.9) tooShort += step;
  return { neededKs: tooShort + 1 };
}

export function inArchive({ target }: Assumptions, _: Design, archive: string): { archivedKs: number } {
  let archivedKs = 0;
  for (const line of archive.split("\n")) if (line.startsWith(`${target},`)) archivedKs += Number(line.split(",")[1]);
  return { archivedKs };
}
