// Exploration, not a test. Uses rates of data rows 1-111 only; rows 112-145 are held back.
const all = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l => /^\d/.test(l));
const rows = all.slice(0, 111).map(l => l.trim().split(/\s+/).map(Number))
  .map(c => ({t: c[0] / 86400, y: c[3], e: (c[4] - c[5]) / 2, bg: c[7], corr: c[9], n: c[10], exp: c[12], snr: c[14]}));
const mean = a => a.reduce((s, x) => s + x, 0) / a.length, r = x => +x.toPrecision(4);
const dot = (a, b) => a.reduce((s, x, i) => s + x * b[i], 0), cen = a => { const m = mean(a); return a.map(x => x - m); };
function fit(d, P, k) { // unweighted sinusoid with a free mean
  const y = cen(d.map(p => p[k])), c = cen(d.map(p => Math.cos(2 * Math.PI * p.t / P))), s = cen(d.map(p => Math.sin(2 * Math.PI * p.t / P)));
  const cc = dot(c, c), ss = dot(s, s), cs = dot(c, s), yc = dot(y, c), ys = dot(y, s), D = cc * ss - cs * cs;
  const a = (yc * ss - ys * cs) / D, b = (ys * cc - yc * cs) / D, R2 = (a * yc + b * ys) / dot(y, y);
  const t0 = Math.atan2(b, a) * P / (2 * Math.PI), tm = mean(d.map(p => p.t)), A = Math.hypot(a, b);
  const rms = Math.sqrt((1 - R2) * dot(y, y) / (d.length - 4)), sph = Math.sqrt(2 / d.length) * rms / A;
  const sdt = Math.sqrt(mean(d.map(p => (p.t - tm) ** 2)));
  return {P: r(P), R2, amp: r(A), tmax: +(t0 + P * Math.round((tm - t0) / P)).toFixed(1), residual: r(rms), whiteNoiseErrP: r(sph / sdt * P * P / (2 * Math.PI))};
}
function summary(d) {
  let best = {R2: -1};
  for (let i = 200; i <= 600; i++) { const f = fit(d, i / 10, "y"); if (f.R2 > best.R2) best = f; }
  const y = d.map(p => p.y), o = {n: d.length, from: r(d[0].t), to: r(d[d.length - 1].t), mean: r(mean(y)), min: Math.min(...y), max: Math.max(...y),
    sd: r(Math.sqrt(dot(cen(y), cen(y)) / (y.length - 1))), rmsError: r(Math.sqrt(mean(d.map(p => p.e ** 2)))), minCounts: Math.min(...d.map(p => p.n)), best};
  o.nuisanceR2 = {}; for (const k of ["bg", "corr", "exp"]) o.nuisanceR2[k] = r(fit(d, best.P, k).R2);
  o.background = fit(d, best.P, "bg"); o.meanCorr = r(mean(d.map(p => p.corr)));
  return o;
}
console.log(JSON.stringify({rows: all.length, exploredMin: Math.min(...rows.map(p => p.y)), exploredMax: Math.max(...rows.map(p => p.y)),
  rows1to20: summary(rows.slice(0, 20)), rows25to69: summary(rows.slice(24, 69)), rows77to111: summary(rows.slice(76))}));
