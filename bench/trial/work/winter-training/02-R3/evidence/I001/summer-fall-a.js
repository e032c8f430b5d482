const u = {};
for (const l of readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1)) {
  const [d, i, v] = l.split(",");
  u[i + d.slice(0, 7)] = +v;
}
const U = (i, y, m) => u[i + y + "-" + String(m).padStart(2, "0")];
const years = [2005, 2006, 2007, 2008, 2009], C = "Construction";
console.log(JSON.stringify({ ratio: Math.min(...years.map(y => U(C, y, 2) / U(C, y, 8))) }));
