function powerCurve(source, design) {
    const rows = [1, 0.8].flatMap((share) => Array.from({ length: 41 }, (_, step) => {
        const [exposureKs, pulsedFraction] = [(design.exposureKs * step) / 20, source.pulsedFraction * share];
        const { power } = detection({ ...source, pulsedFraction }, { ...design, exposureKs });
        const amplitude = `Amplitude ${Number((pulsedFraction * 100).toFixed(1))}%`;
        return { exposureKs, power: Number(power.toFixed(4)), amplitude };
    }));
    return { rows };
}

function detection(source, design) {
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

function rates(source, design) {
    const centimetres = source.distanceMpc * 3.0857e24;
    const whole = (3e11 * source.luminosity) / (4 * Math.PI * centimetres ** 2);
    const rate = whole * (1 - (1 + (design.apertureArcsec / 5) ** 2) ** -0.6);
    const background = 1e-6 * Math.PI * design.apertureArcsec ** 2;
    const neighbour = design.apertureArcsec >= source.neighbour.arcsec ? whole * source.neighbour.brightness : 0;
    return { rate, share: rate / (rate + background + neighbour) };
}

function sourceIn(table, target) {
    const row = table.split("\n").find((line) => line.startsWith(`${target},`)) ?? "";
    const [luminosity = 0, distanceMpc = 0, pulsedFraction = 0, arcsec = 0, brightness = 0] = row
        .split(",")
        .slice(1)
        .map(Number);
    return { target, luminosity, distanceMpc, pulsedFraction, neighbour: { arcsec, brightness } };
}

console.log(JSON.stringify(powerCurve(
  sourceIn(readInput("evidence/simulated-sources.csv"), "NGC 4631"),
  {"exposureKs":120,"apertureArcsec":30},
)));
