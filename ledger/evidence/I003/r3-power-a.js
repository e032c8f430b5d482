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
function Phi(z) { // Abramowitz and Stegun 26.2.17
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const q = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) * t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return z > 0 ? 1 - q : q;
}
const se = 100 * Math.sqrt(c.winter.v / 59 + c.summer.v / 62), z = se ? (c.gap - 25) / se : 0;
const years = g => g > 25 ? Math.ceil((2.487 * se / (g - 25)) ** 2) : null;
const g = [2012, 2013, 2014, 2015].map(y => contrast([y]).gap), m = g.reduce((a, b) => a + b) / 4;
console.log(JSON.stringify({ z, gap: c.gap, oneYearSe: se, power: Phi(z - 1.645), gapNeeded: 25 + 2.487 * se, yearsNeeded: years(c.gap),
  yearsNeededAtLow95: years(c.low95), powerAgainstZero: se ? Phi(c.gap / se - 1.645) : null,
  sdOfFourYearlyGaps: Math.sqrt(g.reduce((s, x) => s + (x - m) ** 2, 0) / 3), winter: c.winter, summer: c.summer }));
