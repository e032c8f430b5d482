const r = readInput("evidence/I001/weather.csv").trim().split("\n").map(l => l.split(","))
  .filter(c => c[0] === "Seattle").sort((a, b) => a[1] < b[1] ? -1 : 1)
  .map(c => ({ date: c[1], dry: +c[2] === 0 ? 1 : 0 }));
const winter = x => { const m = +x.date.slice(5, 7); return m >= 10 || m <= 3; };
const gain = T => { const e = T.filter(x => x.eligible), share = a => a.filter(x => x.dry).length / a.length; return 100 * (share(e) - share(T)); };
const T = r.slice(1).map((x, i) => ({ ...x, eligible: r[i].dry, block: x.date.slice(0, 7) + (+x.date.slice(8) <= 15 ? "a" : "b") })).filter(winter);
const g = [...new Set(T.map(x => x.block))].map(b => gain(T.filter(x => x.block !== b)));
const K = g.length, m = g.reduce((s, x) => s + x, 0) / K;
const se = Math.sqrt((K - 1) / K * g.reduce((s, x) => s + (x - m) ** 2, 0));
console.log(JSON.stringify({ points: 3.08 * se * Math.sqrt(T.length / 182) }));
