const u = {};
for (const l of readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1)) {
  const [d, i, v] = l.split(",");
  u[i + d.slice(0, 7)] = +v;
}
const U = (i, y, m) => u[i + y + "-" + String(m).padStart(2, "0")];
const years = [2005, 2006, 2007, 2008, 2009], C = "Construction";
const rank = y => 1 + [1,2,3,4,5,6,7,8,9,10,11,12].filter(m => U(C, m > 6 ? y - 1 : y, m) > U(C, y, 2)).length;
console.log(JSON.stringify({ rank: Math.max(...years.map(rank)) }));
