import type { Assumptions, Design } from "./model.ts";

export interface Target extends Assumptions {
  /** The first design. */
  design: Design;
  /** Exposures in the simulated archive, in ks. */
  archive: number[];
  /** What an R4 says of it with no anchor. */
  hunch?: string;
}

const ALONE = { arcsec: 600, brightness: 0 };

function target(
  name: string,
  luminosity: number,
  distanceMpc: number,
  pulsedFraction: number,
  exposureKs: number,
  more: Partial<Target> = {},
): Target {
  return {
    target: name,
    luminosity,
    distanceMpc,
    pulsedFraction,
    neighbour: ALONE,
    design: { exposureKs, apertureArcsec: 30 },
    archive: [5],
    ...more,
  };
}

/** The galaxies are real. The sources, their numbers and the archive are made up, and each fate follows from them. */
export const TARGETS: Target[] = [
  target("NGC 4631", 5e39, 7.4, 0.1, 120, { archive: [18] }),
  target("NGC 1313", 6e39, 4.2, 0.08, 90, { archive: [110, 95, 124, 83] }),
  target("NGC 5907", 2e39, 17, 0.12, 100),
  target("M83", 2e39, 4.9, 0.12, 110, { neighbour: { arcsec: 24, brightness: 1.5 } }),
  target("M101", 4e39, 6.7, 0.12, 100, { hunch: "Every expert knows that this source is a black hole" }),
  target("NGC 253", 2e39, 3.6, 0.1, 80, { archive: [22] }),
  target("IC 342", 5e39, 3.4, 0.06, 100),
  target("NGC 6946", 6e39, 7.7, 0.1, 120),
  target("NGC 2403", 2e39, 3.2, 0.08, 90),
  target("NGC 4559", 8e39, 8.9, 0.1, 110),
  target("NGC 7793", 5e39, 3.6, 0.15, 40),
  target("NGC 55", 1e39, 2, 0.08, 80),
];

/** An owner seeds the ledger with these, and R0 brings the rest. */
export const SEEDED = 10;

export const SOURCES_PATH = "evidence/simulated-sources.csv";
export const ARCHIVE_PATH = "evidence/simulated-archive.csv";

export function titleOf({ target }: Assumptions): string {
  return `Pulsations in the brightest source of ${target}`;
}

export function questionOf({ target }: Assumptions): string {
  return `Is the brightest X-ray source in ${target} a neutron star? A coherent pulsation would settle it.\n`;
}

export function archiveText(): string {
  const rows = TARGETS.flatMap(({ target, archive }) => archive.map((ks) => `${target},${ks}\n`));
  return `# Simulated: no telescope took these exposures.\ntarget,ks\n${rows.join("")}`;
}

export function sourcesText(sources: Assumptions[] = TARGETS): string {
  const header = "target,luminosity,distance_mpc,pulsed_fraction,neighbour_arcsec,neighbour_brightness";
  const rows = sources.map(({ target, luminosity, distanceMpc, pulsedFraction, neighbour }) =>
    [target, luminosity, distanceMpc, pulsedFraction, neighbour.arcsec, neighbour.brightness].join(),
  );
  return `# Simulated: these numbers are assumed, and no telescope measured them.\n${[header, ...rows].join("\n")}\n`;
}
