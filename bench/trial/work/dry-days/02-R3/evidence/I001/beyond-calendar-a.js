const r = readInput("evidence/I001/weather.csv").trim().split("\n").map(l => l.split(","))
  .filter(c => c[0] === "Seattle").sort((a, b) => a[1] < b[1] ? -1 : 1)
  .map(c => ({ date: c[1], dry: +c[2] === 0 ? 1 : 0 }));
const winter = x => { const m = +x.date.slice(5, 7); return m >= 10 || m <= 3; };
const months = {};
for (const x of r) if (winter(x) && x.date >= "2014") { const k = x.date.slice(0, 7); (months[k] = months[k] || []).push(x.dry); }
let O = 0, E = 0, V = 0;
for (const a of Object.values(months)) {
  const n = a.length, d = a.reduce((s, x) => s + x, 0);
  for (let i = 1; i < n; i++) O += a[i] * a[i - 1];
  E += d * (d - 1) / n;
  V += d * (d - 1) * (n - d) * (n - d + 1) / (n * n * (n - 1));
}
console.log(JSON.stringify({ z: (O - E) / Math.sqrt(V) }));
