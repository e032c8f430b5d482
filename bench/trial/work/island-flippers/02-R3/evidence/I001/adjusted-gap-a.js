const lines = readInput("evidence/I001/penguins.csv").trim().split(/\r?\n/).map(l => l.split(","));
const rows = lines.slice(1).map(l => Object.fromEntries(lines[0].map((h, i) => [h, l[i]])));
function cell(island, sex) {
  const x = rows.filter(r => r.species === "Adelie" && r.island === island && (!sex || r.sex === sex))
    .map(r => parseFloat(r.flipper_length_mm)).filter(Number.isFinite);
  const n = x.length, mean = x.reduce((a, v) => a + v, 0) / n;
  return { n, mean, ss: x.reduce((a, v) => a + (v - mean) ** 2, 0) };
}
let N = 0, ss = 0, W = 0, wd = 0;
for (const sex of ["FEMALE", "MALE"]) {
  const T = cell("Torgersen", sex), B = cell("Biscoe", sex), w = T.n * B.n / (T.n + B.n);
  N += T.n + B.n; ss += T.ss + B.ss; W += w; wd += w * (T.mean - B.mean);
}
console.log(JSON.stringify({ t: wd / W / Math.sqrt(ss / (N - 4) / W) }));
