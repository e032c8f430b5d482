const [head, ...lines] = readInput("evidence/I001/penguins.csv").trim().split(/\r?\n/).map(l => l.split(","));
const rows = lines.map(l => Object.fromEntries(head.map((h, i) => [h, l[i]])))
  .filter(r => r.species === "Adelie" && Number.isFinite(parseFloat(r.flipper_length_mm)));
function cell(island, sex) {
  const x = rows.filter(r => r.island === island && (!sex || r.sex === sex)).map(r => Number(r.flipper_length_mm));
  const n = x.length, mean = x.reduce((a, v) => a + v, 0) / n;
  return { n, mean, ss: x.reduce((a, v) => a + (v - mean) ** 2, 0) };
}
let N = 0, ss = 0, W = 0, wd = 0;
for (const sex of ["FEMALE", "MALE"]) {
  const T = cell("Torgersen", sex), B = cell("Biscoe", sex), w = T.n * B.n / (T.n + B.n);
  N += T.n + B.n; ss += T.ss + B.ss; W += w; wd += w * (T.mean - B.mean);
}
const s2 = ss / (N - 4), D = wd / W;
console.log(JSON.stringify({ t: D / Math.sqrt(s2 / W), D, s: Math.sqrt(s2), N }));
