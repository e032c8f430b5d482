// Unadjusted slope of depth on length (mm per 10 mm), whole file. Descriptive, not a test.
const rows = readInput("evidence/I001/penguins.csv").trim().split(/\r?\n/).slice(1).map(l => l.split(","));
const out = { rows: rows.length };
for (const g of ["pooled", "Adelie", "Chinstrap", "Gentoo"]) {
  const p = rows.filter(r => g === "pooled" || r[0] === g).map(r => [parseFloat(r[2]), parseFloat(r[3])]).filter(a => isFinite(a[0]) && isFinite(a[1]));
  const m = k => p.reduce((s, a) => s + a[k], 0) / p.length, mx = m(0), my = m(1);
  let xy = 0, xx = 0;
  for (const [x, y] of p) { xy += (x - mx) * (y - my); xx += (x - mx) * (x - mx); }
  out[g] = { n: p.length, slope: +(10 * xy / xx).toFixed(3) };
}
console.log(JSON.stringify(out));
