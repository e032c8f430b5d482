// Julys needed to detect a Wednesday excess in wet-day share (one-sided 5%, 80% power).
const DAY = 86400000;
const rows = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/).map(l => l.split(","));
const [L, D, P] = ["location", "date", "precipitation"].map(c => rows[0].indexOf(c));
const wet = new Map();
for (const c of rows.slice(1)) {
  if (c[L] !== "New York" || c[P] === "") continue;
  const [y, m, d] = c[D].split("-").map(Number);
  if (m >= 6 && m <= 8) wet.set(Date.UTC(y, m - 1, d) / DAY, Number(c[P]) > 0 ? 1 : 0);
}
const mean = a => a.reduce((s, x) => s + x, 0) / a.length, ts = [...wet.keys()];
const q = mean([...wet.values()]);
const after = v => mean(ts.filter(t => wet.get(t - 1) === v).map(t => wet.get(t)));
const r = after(1) - after(0);
// Route 1: null Markov variance for one July, averaged over the 7 calendars; years independent.
let v = 0;
for (let s = 0; s < 7; s++) {
  const w = Array.from({ length: 31 }, (_, i) => i % 7 === s ? 7 / 31 : -7 / 186);
  const m = mean(w);
  w.forEach((a, i) => w.forEach((b, j) => { v += (a - m) * (b - m) * r ** Math.abs(i - j) / 7; }));
}
v *= q * (1 - q);
const markov = [0.3, 0.2, 0.14, 0.1, 0.05, 0.03].map(gap => {
  const julys = 2.487 ** 2 * v / gap ** 2;
  return { gap, julys, days: 31 * julys, ratio: julys / 2 };
});
// Route 2: exact power of one-sided Fisher's test, independent days; other days wet at q.
const lf = [0];
for (let i = 1; i <= 400; i++) lf[i] = lf[i - 1] + Math.log(i);
const lc = (n, k) => lf[n] - lf[k] - lf[n - k];
const bin = (n, k, p) => Math.exp(lc(n, k) + k * Math.log(p) + (n - k) * Math.log(1 - p));
function power(a, b, gap) {
  let sum = 0;
  for (let K = 0; K <= a + b; K++) {
    let tail = 0;
    for (let k = Math.min(a, K); k >= Math.max(0, K - b); k--) {
      tail += Math.exp(lc(a, k) + lc(b, K - k) - lc(a + b, K));
      if (tail > 0.05) break;
      sum += bin(a, k, q + gap) * bin(b, K - k, q);
    }
  }
  return sum;
}
const fisher = [2, 3, 4, 5, 6].map(julys => {
  const wed = Math.round(julys * 31 / 7);
  return { julys, wed, power: power(wed, 31 * julys - wed, 0.3) };
});
console.log(JSON.stringify({ summerDays: ts.length, q, r, seOneJuly: Math.sqrt(v), markov, fisher,
  fisherBestTwoJulys: power(10, 52, 0.3), fisherTwoSummers: power(26, 158, 0.3) }));
