// Checks the design's description of the sourced light curve. Computes no persistence.
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l => /^\d/.test(l))
  .map(l => { const c = l.trim().split(/\s+/); return { d: c[0] / 86400, r: +c[3], snr: +c[14], id: +c[15].split("=")[1] }; }).sort((a, b) => a.d - b.d);
const med = v => { v = v.slice().sort((a, b) => a - b); return (v[(v.length - 1) >> 1] + v[v.length >> 1]) / 2; };
const runs = [];
rows.forEach((x, i) => { if (!i || x.d - rows[i - 1].d > 60) runs.push([]); runs[runs.length - 1].push(x); });
let missingIds = 0;
for (let id = 32017079; id <= 32017159; id++) if (!rows.some(x => x.id === id)) missingIds++;
console.log(JSON.stringify({ rows: rows.length, lastDay: rows[rows.length - 1].d, minSNR: Math.min(...rows.map(x => x.snr)), missingIds,
  campaigns: runs.filter(c => c.length >= 20).map(c => ({ from: c[0].d, to: c[c.length - 1].d, n: c.length, median: med(c.map(x => x.r)),
    withFollowUp: c.filter(x => c.some(y => y.d - x.d >= 1 && y.d - x.d <= 5)).length })) }));
