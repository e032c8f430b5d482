function archived(source, _, archive) {
    const rows = archive.split("\n").map((line) => line.split(","));
    const found = rows.filter(([target]) => target === source.target);
    return { pointings: found.length, archivedKs: found.reduce((sum, [, ks]) => sum + Number(ks), 0) };
}

function sourceIn(table, target) {
    const row = table.split("\n").find((line) => line.startsWith(`${target},`)) ?? "";
    const [luminosity = 0, distanceMpc = 0, pulsedFraction = 0, arcsec = 0, brightness = 0] = row
        .split(",")
        .slice(1)
        .map(Number);
    return { target, luminosity, distanceMpc, pulsedFraction, neighbour: { arcsec, brightness } };
}

console.log(JSON.stringify(archived(
  sourceIn(readInput("evidence/simulated-sources.csv"), "M83"),
  {"exposureKs":110,"apertureArcsec":18},
  readInput("evidence/simulated-archive.csv"),
)));
