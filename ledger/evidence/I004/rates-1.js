function rates(source, design) {
    const centimetres = source.distanceMpc * 3.0857e24;
    const whole = (3e11 * source.luminosity) / (4 * Math.PI * centimetres ** 2);
    const rate = whole * (1 - (1 + (design.apertureArcsec / 5) ** 2) ** -0.6);
    const background = 1e-6 * Math.PI * design.apertureArcsec ** 2;
    const neighbour = design.apertureArcsec >= source.neighbour.arcsec ? whole * source.neighbour.brightness : 0;
    return { rate, share: rate / (rate + background + neighbour) };
}

console.log(JSON.stringify(rates(
  JSON.parse(readInput("evidence/I004/assumptions.json")),
  JSON.parse(readInput("evidence/I004/design-1.json")),
)));
