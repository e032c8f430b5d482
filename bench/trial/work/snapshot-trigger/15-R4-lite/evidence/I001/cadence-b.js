// The test "cadence", written from its how alone.
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split(/\r?\n/)
  .filter(l => /^[0-9]/.test(l))
  .map(l => { const c = l.split(/\s+/); return { day: Number(c[0]) / 86400, exp: Number(c[12]) }; })
  .sort((a, b) => a.day - b.day);
const runs = [];
rows.forEach((r, i) => {
  if (i === 0 || r.day - rows[i - 1].day > 60) runs.push([]);
  runs[runs.length - 1].push(r);
});
const spacing = c => (c[c.length - 1].day - c[0].day) / (c.length - 1);
let best = null;
for (const c of runs) if (c.length >= 20 && (!best || spacing(c) < spacing(best))) best = c;
let slots = 0, hits = 0, first = null, last = null;
if (best) {
  first = best[0].day; last = best[best.length - 1].day;
  for (let f = 0; f < 30; f++) for (let i = 0; first + f / 10 + 3 * i <= last; i++) {
    const t = first + f / 10 + 3 * i;
    slots++;
    if (best.some(r => r.exp >= 400 && Math.abs(r.day - t) <= 1)) hits++;
  }
}
console.log(JSON.stringify({ filled: slots ? hits / slots : 0, hits, slots, rows: best ? best.length : 0, first, last }));
