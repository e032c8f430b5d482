function inArchive({ target }, _, archive) {
    let archivedKs = 0;
    for (const line of archive.split("\n"))
        if (line.startsWith(`${target},`))
            archivedKs += Number(line.split(",")[1]);
    return { archivedKs };
}

function sourceIn(table, target) {
    const row = table.split("\n").find((line) => line.startsWith(`${target},`)) ?? "";
    const [luminosity = 0, distanceMpc = 0, pulsedFraction = 0, arcsec = 0, brightness = 0] = row
        .split(",")
        .slice(1)
        .map(Number);
    return { target, luminosity, distanceMpc, pulsedFraction, neighbour: { arcsec, brightness } };
}

console.log(JSON.stringify(inArchive(
  sourceIn(readInput("evidence/simulated-sources.csv"), "M83"),
  {"exposureKs":110,"apertureArcsec":30},
  readInput("evidence/simulated-archive.csv"),
)));
