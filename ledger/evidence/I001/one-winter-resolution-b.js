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
const share = a => a.filter(r => r.dry).length / a.length;
const gain = (a, lag) => 100 * (share(a.filter(r => dryOn[r.t - lag])) - share(a));
const block = r => r.y * 1000 + r.m * 10 + (r.d > 15 ? 1 : 0);
function jackknife(a, lag) {
  const g = [...new Set(a.map(block))].map(k => gain(a.filter(r => block(r) !== k), lag));
  const K = g.length, m = g.reduce((s, x) => s + x, 0) / K;
  return Math.sqrt((K - 1) / K * g.reduce((s, x) => s + (x - m) ** 2, 0));
}
const targets = winter(2012, 2015).filter(r => !(r.y === 2012 && r.m === 1 && r.d === 1));
console.log(JSON.stringify({ points: 3.08 * jackknife(targets, 1) * Math.sqrt(targets.length / 182) }));
