const u = {};
for (const l of readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1)) {
  const [d, i, v] = l.split(",");
  u[i + d.slice(0, 7)] = +v;
}
const U = (i, y, m) => u[i + y + "-" + String(m).padStart(2, "0")];
const years = [2005, 2006, 2007, 2008, 2009], C = "Construction";
const R = (i, y) => U(i, y, 2) / Math.sqrt(U(i, y - 1, 8) * U(i, y, 8));
console.log(JSON.stringify({ ratio: Math.min(...years.map(y => R(C, y))) }));
