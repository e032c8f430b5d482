const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").map(l => l.trim()).filter(l => /^\d/.test(l))
  .map(l => l.split(/\s+/).map(Number)).map(c => ({ t: c[0] / 86400, y: c[3], err: (c[4] - c[5]) / 2, exp: c[12] })).sort((a, b) => a.t - b.t);
const runs = [];
rows.forEach((r, i) => { if (!i || r.t - rows[i - 1].t > 60) runs.push([]); runs[runs.length - 1].push(r); });
const camps = runs.filter(c => c.length >= 20);
const mean = v => v.reduce((a, b) => a + b, 0) / v.length;
const shares = camps.map(c => {
  const m = mean(c.map(r => r.y)), v = mean(c.map(r => (r.y - m) ** 2)) * c.length / (c.length - 1);
  const S = Math.max(0, v - mean(c.map(r => r.err ** 2))), N = mean(c.map(r => r.err ** 2 * r.exp / 2000));
  return N / (N + S);
});
console.log(JSON.stringify({ noise: Math.max(...shares), A: shares[0], B: shares[1], C: shares[2] }));
