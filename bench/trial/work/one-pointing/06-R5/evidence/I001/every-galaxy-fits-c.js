const [head, ...body] = readInput("evidence/I001/openngc_nearby_galaxies.csv").split(/\r?\n/).filter(Boolean).map(l => l.split(";"));
const axes = body.map(r => ["MajAx", "MinAx"].map(c => r[head.indexOf(c)].trim())).filter(p => p.every(Boolean)).map(p => p.map(Number));
if (!axes.length || !axes.flat().every(Number.isFinite)) throw new Error("unreadable axes");
const sides = axes.map(([a, b]) => Math.hypot(a, b) / Math.SQRT2).sort((x, y) => y - x);
console.log(JSON.stringify({ arcmin: sides[0], sized: sides.length, fit: sides.filter(s => s <= 4).length, fitIfHalved: sides.filter(s => s / 2 <= 4).length, arcminIfArcsec: sides[0] / 60 }));
