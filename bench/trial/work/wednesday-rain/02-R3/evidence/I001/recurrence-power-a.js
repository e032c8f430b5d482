const DAY = 86400000;
const lines = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/).map(l => l.split(","));
const [L, D, P] = ["location", "date", "precipitation"].map(c => lines[0].indexOf(c));
const days = lines.slice(1).filter(c => c[L] === "New York" && c[P] !== "").map(c => {
  const [y, m, d] = c[D].split("-").map(Number), t = Date.UTC(y, m - 1, d) / DAY;
  return { y, m, t, wd: (t + 4) % 7, wet: Number(c[P]) > 0 ? 1 : 0 };
});
const share = a => a.reduce((s, x) => s + x.wet, 0) / a.length;
const summer = days.filter(x => x.m >= 6 && x.m <= 8), q = share(summer);
const at = new Map(summer.map(x => [x.t, x]));
const after = v => share(summer.filter(x => at.has(x.t - 1) && at.get(x.t - 1).wet === v));
const r = after(1) - after(0);
const dates = summer.filter(x => x.m !== 7).map(x => x.t);
const a = dates.filter(t => (t + 4) % 7 === 3).length;
const w = dates.map(t => (t + 4) % 7 === 3 ? 1 / a : -1 / (dates.length - a));
let sum = 0;
dates.forEach((t, i) => dates.forEach((u, j) => { sum += w[i] * w[j] * Math.pow(r, Math.abs(t - u)); }));
console.log(JSON.stringify({ detectable: 2.487 * Math.sqrt(q * (1 - q) * sum) }));
