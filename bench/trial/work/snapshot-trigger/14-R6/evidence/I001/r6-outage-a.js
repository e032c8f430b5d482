const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").map(l => l.trim()).filter(l => /^\d/.test(l))
  .map(l => l.split(/\s+/).map(Number)).map(c => ({ t: c[0] / 86400, y: c[3], err: (c[4] - c[5]) / 2, exp: c[12] })).sort((a, b) => a.t - b.t);
const c = rows.slice(-69), gaps = c.slice(1).map((r, i) => r.t - c[i].t);
console.log(JSON.stringify({ days: Math.max(...gaps), span: c[68].t - c[0].t, gapsOverTenDays: gaps.filter(g => g > 10).length }));
