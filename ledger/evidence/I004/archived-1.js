function archived(source, _, archive) {
    const rows = archive.split("\n").map((line) => line.split(","));
    const found = rows.filter(([target]) => target === source.target);
    return { pointings: found.length, archivedKs: found.reduce((sum, [, ks]) => sum + Number(ks), 0) };
}

console.log(JSON.stringify(archived(
  JSON.parse(readInput("evidence/I004/assumptions.json")),
  JSON.parse(readInput("evidence/I004/design-1.json")),
  readInput("evidence/simulated-archive.csv"),
)));
