const [head, ...body] = readInput("evidence/I001/openngc_nearby_galaxies.csv").split(/\r?\n/).filter(Boolean).map(l => l.split(";"));
const axes = body.map(r => ["MajAx", "MinAx"].map(c => r[head.indexOf(c)].trim())).filter(p => p.every(Boolean)).map(p => p.map(Number));
if (!axes.length || !axes.flat().every(Number.isFinite)) throw new Error("unreadable axes");
const frames = k => axes.map(([a, b]) => Math.ceil(Math.PI * (a * k) * (b * k) / 4 / 16));
const total = v => v.reduce((s, n) => s + n, 0);
const f = frames(1);
console.log(JSON.stringify({ pointings: total(f), withoutLargest: total(f) - Math.max(...f), ifHalved: total(frames(0.5)), ifArcsec: total(frames(1 / 60)) }));
