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

console.log(JSON.stringify(rates(
  sourceIn(readInput("evidence/simulated-sources.csv"), "M83"),
  {"exposureKs":110,"apertureArcsec":18},
)));
