// one-year-power, written from the test's `how` before reading any other code.
const table = readInput("evidence/I003/weather.csv").trim().split(/\r?\n/).map(l => l.split(","));
const [L, D, W] = ["location", "date", "wind"].map(c => table[0].indexOf(c));
const seasonOf = { 2: 0, 3: 0, 7: 1, 8: 1 };
const lost = [new Map(), new Map()]; // per season: day number -> 0 or 1
for (const row of table.slice(1)) {
  if (row[L] !== "New York" || !(row[W] || "").trim()) continue;
  const [y, m, d] = row[D].split("-").map(Number);
  if ((y === 2014 || y === 2015) && m in seasonOf)
    lost[seasonOf[m]].set(Date.UTC(y, m - 1, d) / 864e5, Number(row[W]) > 5 ? 1 : 0);
}
const [winter, summer] = lost.map(days => {
  const n = days.size;
  let k = 0, S = 0;
  days.forEach(x => { k += x; });
  const p = k / n;
  days.forEach((x, t) => { if (days.has(t + 1)) S += (x - p) * (days.get(t + 1) - p); });
  const r = k === 0 || k === n ? 0 : Math.max(0, S / (n * p * (1 - p)));
  return { n, k, p, r, v: p * (1 - p) * (1 + r) / (1 - r) };
});
const gap = 100 * (winter.p - summer.p);
const se = 100 * Math.sqrt(winter.v / 59 + summer.v / 62);
console.log(JSON.stringify({ z: se === 0 ? 0 : (gap - 25) / se, gap, se, winter, summer }));
