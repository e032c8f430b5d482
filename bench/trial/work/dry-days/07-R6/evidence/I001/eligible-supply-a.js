const lines = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/);
const head = lines[0].split(",");
const [L, D, P] = ["location", "date", "precipitation"].map(c => head.indexOf(c));
const dryOn = {};
for (const line of lines.slice(1)) {
  const f = line.split(",");
  if (f[L] !== "Seattle") continue;
  const [y, m, d] = f[D].split("-").map(Number);
  dryOn[Date.UTC(y, m - 1, d) / 864e5] = parseFloat(f[P]) === 0;
}
// The day numbers of each whole winter; none holds a 29 February.
const winters = [2012, 2013, 2014].map(y => Array.from({ length: 182 }, (_, i) => Date.UTC(y, 9, 1) / 864e5 + i));
console.log(JSON.stringify({ days: Math.min(...winters.map(w => w.filter(t => dryOn[t - 1]).length)) }));
