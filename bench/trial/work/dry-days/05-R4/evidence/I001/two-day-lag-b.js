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
console.log(JSON.stringify({ points: gain(winter(2014, 2015), 2) }));
