// Written from the frozen recipe of unreported-period.
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n")
  .filter(l => /^\d/.test(l)).slice(76, 145).map(l => l.trim().split(/\s+/));
const t = rows.map(r => Number(r[0]) / 86400), y = rows.map(r => Number(r[3])), n = t.length;
const mean = y.reduce((a, b) => a + b) / n;
let best = -1, period;
for (let k = 2000; k <= 6000; k++) {
  const w = 2 * Math.PI / (k / 100);
  let C = 0, S = 0, cc = 0, ss = 0, cs = 0, cy = 0, sy = 0;
  for (let i = 0; i < n; i++) {
    const c = Math.cos(w * t[i]), s = Math.sin(w * t[i]), d = y[i] - mean;
    C += c; S += s; cc += c * c; ss += s * s; cs += c * s; cy += c * d; sy += s * d;
  }
  cc -= C * C / n; ss -= S * S / n; cs -= C * S / n;
  // The most explained sum of squares is the least residual one.
  const explained = (ss * cy * cy - 2 * cs * cy * sy + cc * sy * sy) / (cc * ss - cs * cs);
  if (explained > best) { best = explained; period = k; }
}
const days = Math.min(...[1900, 3800, 7600].map(p => Math.abs(period - p))) / 100;
console.log(JSON.stringify({ days, period: period / 100, n }));
