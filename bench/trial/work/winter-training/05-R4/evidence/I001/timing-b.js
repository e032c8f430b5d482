const rows = readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).map(l => l.split(","));
const [cd, ci, cu] = ["date", "industry", "unemployed"].map(c => rows[0].indexOf(c));
const table = {};
for (const r of rows.slice(1)) table[r[ci] + "|" + r[cd]] = Number(r[cu]);
const U = (y, m, ind = "Construction") => table[ind + "|" + y + "-" + String(m).padStart(2, "0") + "-01"];
const years = [2005, 2006, 2007, 2008, 2009];
const R = (y, ind) => U(y, 2, ind) / Math.sqrt(U(y - 1, 8, ind) * U(y, 8, ind));
const G = (ind, ys = years) => Math.exp(ys.reduce((s, y) => s + Math.log(R(y, ind)), 0) / ys.length);
const ranks = years.map(y => {
  let k = 1;
  for (let m = 1; m <= 12; m++) if (U(m >= 7 ? y - 1 : y, m) > U(y, 2)) k++;
  return k;
});
console.log(JSON.stringify({ rank: Math.max(...ranks), byYear: ranks }));
