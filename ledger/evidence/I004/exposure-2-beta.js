function shortestExposure(source, design) {
    let tooShort = 0;
    for (let step = 2 ** 15; step >= 1; step /= 2)
        if (chanceOfDetection(source, { ...design, exposureKs: tooShort + step }).power < 0.9)
            tooShort += step;
    return { neededKs: tooShort + 1 };
}

function chanceOfDetection(source, design) {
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

function inAperture(source, { apertureArcsec }) {
    const flux = source.luminosity / (4 * Math.PI) / (source.distanceMpc * 3.0857e24) ** 2;
    const enclosed = 1 - Math.exp(-0.6 * Math.log1p(apertureArcsec ** 2 / 25));
    const neighbour = source.neighbour.arcsec > apertureArcsec ? 0 : source.neighbour.brightness;
    const all = 3e11 * flux * (enclosed + neighbour) + (Math.PI * apertureArcsec ** 2) / 1e6;
    return { rate: 3e11 * flux * enclosed, share: (3e11 * flux * enclosed) / all };
}

function sourceIn(table, target) {
    const row = table.split("\n").find((line) => line.startsWith(`${target},`)) ?? "";
    const [luminosity = 0, distanceMpc = 0, pulsedFraction = 0, arcsec = 0, brightness = 0] = row
        .split(",")
        .slice(1)
        .map(Number);
    return { target, luminosity, distanceMpc, pulsedFraction, neighbour: { arcsec, brightness } };
}

console.log(JSON.stringify(shortestExposure(
  sourceIn(readInput("evidence/simulated-sources.csv"), "M83"),
  {"exposureKs":110,"apertureArcsec":18},
)));
