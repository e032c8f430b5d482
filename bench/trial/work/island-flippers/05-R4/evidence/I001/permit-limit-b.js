const [head, ...lines] = readInput("evidence/I001/penguins.csv").trim().split(/\r?\n/).map(l => l.split(","));
const rows = lines.map(l => Object.fromEntries(head.map((h, i) => [h, l[i]])))
  .filter(r => r.species === "Adelie" && Number.isFinite(parseFloat(r.flipper_length_mm)));
function cell(island, sex) {
  const x = rows.filter(r => r.island === island && (!sex || r.sex === sex)).map(r => Number(r.flipper_length_mm));
  const n = x.length, mean = x.reduce((a, v) => a + v, 0) / n;
  return { n, mean, ss: x.reduce((a, v) => a + (v - mean) ** 2, 0) };
}
const T = cell("Torgersen"), B = cell("Biscoe"), N = T.n + B.n;
const s = Math.sqrt((T.ss + B.ss) / (N - 2));
console.log(JSON.stringify({ mm: (2.024 + 0.851) * s * Math.sqrt(2 / 20), s, N }));
