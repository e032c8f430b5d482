const table = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/).map(s => s.split(","));
const [L, D, P] = ["location", "date", "precipitation"].map(c => table[0].indexOf(c));
const serial = (y, m, d) => Date.UTC(y, m - 1, d) / 864e5;
const weekday = t => (t + 4) % 7; // 1970-01-01 was a Thursday
const days = table.slice(1).filter(c => c[L] === "New York" && c[P] !== "").map(c => {
  const [y, m, d] = c[D].split("-").map(Number), t = serial(y, m, d);
  return { y, m, t, wd: weekday(t), wet: Number(c[P]) > 0 ? 1 : 0 };
});
const wetCount = a => a.reduce((s, x) => s + x.wet, 0);
const share = a => wetCount(a) / a.length;
const summer = days.filter(x => x.m >= 6 && x.m <= 8), q = share(summer);
const byDay = new Map(summer.map(x => [x.t, x.wet]));
const after = state => summer.filter(x => byDay.get(x.t - 1) === state);
const r = share(after(1)) - share(after(0));
const sample = [];
for (const y of [2014, 2015]) for (let d = 1; d <= 31; d++) sample.push(serial(y, 7, d));
const w = t => weekday(t) === 3 ? 1 / 10 : -1 / 52;
let sum = 0;
for (const a of sample) for (const b of sample) sum += w(a) * w(b) * Math.pow(r, Math.abs(a - b));
console.log(JSON.stringify({ detectable: 2.487 * Math.sqrt(q * (1 - q) * sum), q, r }));
