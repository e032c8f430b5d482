const lines = readInput("evidence/I002/penguins.csv").trim().split(/\r?\n/).map(l => l.split(","));
const rows = lines.slice(1).map(l => Object.fromEntries(lines[0].map((h, i) => [h, l[i]])));
function cell(island, sex) {
  const x = rows.filter(r => r.species === "Adelie" && r.island === island && (!sex || r.sex === sex))
    .map(r => parseFloat(r.flipper_length_mm)).filter(Number.isFinite);
  const n = x.length, mean = x.reduce((a, v) => a + v, 0) / n;
  return { n, mean, ss: x.reduce((a, v) => a + (v - mean) ** 2, 0) };
}
const T = cell("Torgersen"), B = cell("Biscoe"), s = Math.sqrt((T.ss + B.ss) / (T.n + B.n - 2));
console.log(JSON.stringify({ mm: (2.024 + 0.851) * s * Math.sqrt(2 / 20) }));
