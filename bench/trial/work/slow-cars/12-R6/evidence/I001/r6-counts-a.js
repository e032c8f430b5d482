const cells = readInput("evidence/I001/cars.csv").trim().split(/\r?\n/).slice(1).map(l => l.split(","));
const even = cells.filter(c => c[7].trim() !== "" && +c[7] % 2 === 0);
const R = even.filter(c => [1, 4, 5, 6].every(i => c[i].trim() !== ""))
  .map(c => ({ name: c[0], y: +c[1], p: +c[4], lw: Math.log(+c[5]), t: +c[6], yr: +c[7] }));
const names = new Set(R.map(r => r.name)).size;
console.log(JSON.stringify({ rows: R.length, evenRows: even.length, lost: even.length - R.length, names, df: names - 1 }));
