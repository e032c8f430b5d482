const rows = readInput("evidence/I001/openngc_nearby_galaxies.csv").split(/\r?\n/).filter(l => l.trim()).map(l => l.split(";"));
const head = rows.shift(), i = head.indexOf("MajAx"), j = head.indexOf("MinAx");
if (i < 0 || j < 0) throw new Error("MajAx or MinAx is missing");
const axes = rows.filter(r => r[i].trim() && r[j].trim()).map(r => [Number(r[i]), Number(r[j])]);
console.log(JSON.stringify({ arcmin: Math.max(...axes.map(([a, b]) => Math.sqrt((a * a + b * b) / 2))) }));
