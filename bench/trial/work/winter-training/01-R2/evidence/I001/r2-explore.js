// Exploration, not a test. Values dated 2005 or later are dropped before use.
const rows = readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1).map(l => l.split(","));
const u = {}, years = [2000, 2001, 2002, 2003, 2004];
for (const [d, i, v] of rows) if (d < "2005") (u[i] = u[i] || {})[d.slice(0, 7)] = +v;
const at = (i, y, m) => u[i][y + "-" + String(m).padStart(2, "0")];
for (const y of years) console.log(y, [1,2,3,4,5,6,7,8,9,10,11,12].map(m => at("Construction", y, m)).join(" "));
console.log("Feb / geometric mean of the Augusts either side, 2001-2004; then geometric mean");
for (const i in u) {
  const r = years.slice(1).map(y => at(i, y, 2) / Math.sqrt(at(i, y - 1, 8) * at(i, y, 8)));
  console.log(i, r.map(x => x.toFixed(2)).join(" "), "|", Math.pow(r.reduce((a, b) => a * b), 1 / r.length).toFixed(2));
}
