const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l => /^\d/.test(l)).map(l => l.trim().split(/\s+/).map(Number));
const day = r => r[0] / 86400, TAU = 2 * Math.PI, dot = (a, b) => a.reduce((s, x, i) => s + x * b[i], 0);
const cen = a => { const m = a.reduce((s, x) => s + x, 0) / a.length; return a.map(x => x - m); };
const d = rows.slice(76, 145), t = d.map(day), y = cen(d.map(r => r[3])), yy = dot(y, y), fits = [];
for (let k = 2000; k <= 6000; k++) {
  const P = k / 100, c = cen(t.map(v => Math.cos(TAU * v / P))), s = cen(t.map(v => Math.sin(TAU * v / P)));
  const cc = dot(c, c), ss = dot(s, s), cs = dot(c, s), yc = dot(y, c), ys = dot(y, s), D = cc * ss - cs * cs;
  const a = (yc * ss - ys * cs) / D, b = (ys * cc - yc * cs) / D;
  fits.push({P, rss: yy - a * yc - b * ys, amp: Math.hypot(a, b)});
}
const best = fits.reduce((a, b) => b.rss < a.rss ? b : a), near = fits.filter(f => f.rss <= best.rss * (1 + 4 / (d.length - 4)));
console.log(JSON.stringify({days: +Math.min(...[19, 38, 76].map(p => Math.abs(best.P - p))).toFixed(2), period: best.P,
  period95WhiteNoise: [near[0].P, near[near.length - 1].P], semiAmplitude: best.amp, varianceExplained: 1 - best.rss / yy, n: d.length}));
