const lines = readInput("evidence/I003/weather.csv").trim().split(/\r?\n/);
const h = lines[0].split(","), L = h.indexOf("location"), D = h.indexOf("date"), W = h.indexOf("wind");
const rows = [];
for (const line of lines.slice(1)) {
  const c = line.split(",");
  if (c[L] !== "New York" || c[W].trim() === "") continue;
  const [y, m, d] = c[D].split("-").map(Number);
  rows.push({ y, m, day: Date.UTC(y, m - 1, d) / 864e5, w: Number(c[W]) });
}
const season = (years, months) => rows.filter(r => years.includes(r.y) && months.includes(r.m));
const share = (a, lost) => a.filter(r => lost(r.w)).length / a.length;
const gap = (years, lost) => 100 * (share(season(years, [2, 3]), lost) - share(season(years, [7, 8]), lost));
const over = w => w > 5, held = [2014, 2015];
function stats(a) {
  const p = share(a, over), x = new Map(a.map(r => [r.day, over(r.w) ? 1 : 0]));
  let S = 0;
  for (const [d, v] of x) if (x.has(d + 1)) S += (v - p) * (x.get(d + 1) - p);
  const r = p === 0 || p === 1 ? 0 : Math.max(0, S / (a.length * p * (1 - p)));
  return { n: a.length, p, r, v: p * (1 - p) * (1 + r) / (1 - r) };
}
const a = stats(season(held, [2, 3])), b = stats(season(held, [7, 8]));
const se = 100 * Math.sqrt(a.v / 59 + b.v / 62);
console.log(JSON.stringify({ z: se === 0 ? 0 : (100 * (a.p - b.p) - 25) / se }));
