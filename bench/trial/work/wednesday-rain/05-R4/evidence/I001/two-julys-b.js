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
const summer = rows.filter(x => x.m >= 6 && x.m <= 8), q = share(summer);
const byDay = new Map(summer.map(x => [x.t, x]));
const after = w => summer.filter(x => byDay.has(x.t - 1) && byDay.get(x.t - 1).wet === w);
const r = share(after(1)) - share(after(0));
function report(days) {
  const a = days.filter(t => weekday(t) === 3).length, b = days.length - a;
  const w = days.map(t => weekday(t) === 3 ? 1 / a : -1 / b);
  let sum = 0;
  for (let i = 0; i < days.length; i++) for (let j = 0; j < days.length; j++)
    sum += w[i] * w[j] * Math.pow(r, Math.abs(days[i] - days[j]));
  const se = Math.sqrt(q * (1 - q) * sum);
  console.log(JSON.stringify({ detectable: 2.487 * se, se, q, r, a, b }));
}
const days = [];
for (const y of [2014, 2015]) for (let d = 1; d <= 31; d++) days.push(dayOf(y, 7, d));
report(days);
