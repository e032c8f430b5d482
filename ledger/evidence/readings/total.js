function total(archive, target) {
    const rows = archive.split("\n").map((line) => line.split(","));
    return { ks: rows.reduce((sum, [name, ks]) => sum + (name === target ? Number(ks) : 0), 0) };
}

console.log(JSON.stringify(total(readInput("evidence/simulated-archive.csv"), "NGC 1313")));
