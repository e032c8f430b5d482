const lines = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/);
const head = lines[0].split(",");
const [L, D, P] = ["location", "date", "precipitation"].map(c => head.indexOf(c));
const days = [], dryOn = {};
for (const line of lines.slice(1)) {
  const f = line.split(",");
  if (f[L] !== "Seattle") continue;
  const [y, m, d] = f[D].split("-").map(Number);
  const r = { y, m, d, t: Date.UTC(y, m - 1, d) / 864e5, dry: parseFloat(f[P]) === 0 };
  days.push(r);
  dryOn[r.t] = r.dry;
}
days.sort((a, b) => a.t - b.t);
const winter = (from, to) => days.filter(r => r.y >= from && r.y <= to && (r.m <= 3 || r.m >= 10));
const months = {};
for (const r of winter(2014, 2015)) (months[r.y + "-" + r.m] = months[r.y + "-" + r.m] || []).push(r);
let O = 0, E = 0, V = 0;
for (const a of Object.values(months)) {
  const n = a.length, d = a.filter(r => r.dry).length;
  O += a.filter(r => r.d > 1 && r.dry && dryOn[r.t - 1]).length;
  E += d * (d - 1) / n;
  V += d * (d - 1) * (n - d) * (n - d + 1) / (n * n * (n - 1));
}
console.log(JSON.stringify({ z: (O - E) / Math.sqrt(V) }));
