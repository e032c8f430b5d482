const lines = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/);
const head = lines[0].split(",");
const L = head.indexOf("location"), D = head.indexOf("date"), P = head.indexOf("precipitation");
const dayOf = (y, m, d) => Date.UTC(y, m - 1, d) / 864e5;
const weekday = t => (t + 4) % 7; // 1970-01-01 was a Thursday
const rows = lines.slice(1).map(l => l.split(",")).filter(c => c[L] === "New York").map(c => {
  const [y, m, d] = c[D].split("-").map(Number), t = dayOf(y, m, d);
  return { y, m, t, wd: weekday(t), empty: c[P].trim() === "", mm: Number(c[P]), wet: Number(c[P]) > 0 ? 1 : 0 };
});
const share = a => a.reduce((s, x) => s + x.wet, 0) / a.length;
// Attempts to refute the kill. Descriptive: none may replace the frozen outcome.
const gap = a => +(share(a.filter(x => x.wd === 3)) - share(a.filter(x => x.wd !== 3))).toFixed(3);
const ja = rows.filter(x => x.m === 6 || x.m === 8), out = { days: rows.length, dates: new Set(rows.map(x => x.t)).size, empty: rows.filter(x => x.empty).length };
for (const m of [6, 8]) out["month" + m] = gap(ja.filter(x => x.m === m));
for (const y of [2012, 2013, 2014, 2015]) out["year" + y] = gap(ja.filter(x => x.y === y));
out.mm1 = gap(ja.map(x => ({ wd: x.wd, wet: x.mm >= 1 ? 1 : 0 })));
out.withJuly = gap(rows.filter(x => x.m >= 6 && x.m <= 8));
console.log(JSON.stringify(out));
