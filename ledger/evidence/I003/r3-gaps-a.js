const lines = readInput("evidence/I003/weather.csv").trim().split(/\r?\n/), H = lines[0].split(",");
const [L, D, W, P] = ["location", "date", "wind", "precipitation"].map(k => H.indexOf(k));
const rows = lines.slice(1).map(l => l.split(",")).filter(c => c[L] === "New York" && c[W] !== "").map(c => {
  const [y, m, d] = c[D].split("-").map(Number);
  return { y, m, day: Date.UTC(y, m - 1, d) / 864e5, w: +c[W], rain: +c[P] };
});
function season(years, months, lost) {
  const a = rows.filter(d => years.includes(d.y) && months.includes(d.m)), x = new Map(a.map(d => [d.day, +lost(d)]));
  const n = a.length, k = a.filter(lost).length, p = k / n;
  let s = 0;
  for (const [t, u] of x) if (x.has(t + 1)) s += (u - p) * (x.get(t + 1) - p);
  const r = k > 0 && k < n ? Math.max(0, s / (n * p * (1 - p))) : 0;
  return { n, lost: k, p, r, v: p * (1 - p) * (1 + r) / (1 - r) };
}
function contrast(years, lost = d => d.w > 5) {
  const winter = season(years, [2, 3], lost), summer = season(years, [7, 8], lost);
  const gap = 100 * (winter.p - summer.p), se = 100 * Math.sqrt(winter.v / winter.n + summer.v / summer.n);
  return { gap, se, low95: gap - 1.96 * se, high95: gap + 1.96 * se, winter, summer };
}
const held = [2014, 2015], c = contrast(held);
const byYear = {}, byLimit = {};
for (const y of [2012, 2013, 2014, 2015]) {
  const k = contrast([y]);
  byYear[y] = { gap: k.gap, winterLost: k.winter.lost, winterDays: k.winter.n, summerLost: k.summer.lost, summerDays: k.summer.n };
}
for (const u of [4, 4.5, 5.5, 6]) byLimit[u] = contrast(held, d => d.w > u).gap;
console.log(JSON.stringify({ ...c, smallestGap: Math.min(byYear[2014].gap, byYear[2015].gap), inclusiveGap: contrast(held, d => d.w >= 5).gap,
  windOrWetGap: contrast(held, d => d.w > 5 || d.rain >= 1).gap, byYear, byLimit }));
