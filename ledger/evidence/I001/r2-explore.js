// Exploration, not a test. Uses Seattle 2012-2013 only; the booked day is in October-March.
const r = readInput("evidence/I001/weather.csv").trim().split("\n").map(l => l.split(","))
  .filter(c => c[0] === "Seattle" && c[1] < "2014");
const P = [];
for (let i = 1; i < r.length; i++) {
  const m = +r[i][1].slice(5, 7);
  if (m >= 10 || m <= 3) P.push({ ym: r[i][1].slice(0, 7), y: r[i][1].slice(0, 4), a: +r[i-1][2], b: +r[i][2], label: r[i][6] });
}
function s(p, t = 0) {
  const n = p.length, dry = p.filter(x => x.b <= t).length, e = p.filter(x => x.a <= t), dd = e.filter(x => x.b <= t).length;
  return { n, dry, eligible: e.length, dd, base: dry / n, rule: dd / e.length, afterWet: (dry - dd) / (n - e.length), gain: dd / e.length - dry / n };
}
const all = s(P);
let expected = 0;
for (const k of new Set(P.map(x => x.ym))) { const q = s(P.filter(x => x.ym === k)); expected += q.eligible * q.base; }
const labels = {};
for (const x of P) if (x.b === 0) labels[x.label] = (labels[x.label] || 0) + 1;
console.log(JSON.stringify({ all, y2012: s(P.filter(x => x.y === "2012")), y2013: s(P.filter(x => x.y === "2013")),
  upTo1mm: s(P, 1), withinMonthGain: all.rule - expected / all.eligible, dryLabels: labels,
  missing: r.filter(c => c[2] === "" || isNaN(+c[2])).length, oct12Mar13: s(P.filter(x => x.ym >= "2012-10" && x.ym <= "2013-03")) }));
