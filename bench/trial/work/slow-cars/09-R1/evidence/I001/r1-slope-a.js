// OLS of mpg on 0-60 time, ln(weight), year and an intercept; complete rows of even model years.
const rows = readInput("evidence/I001/cars.csv").trim().split(/\r?\n/).slice(1).map(l => l.split(","))
  .filter(c => c.length === 8 && c.every(v => v.trim() !== "") && +c[7] % 2 === 0);
const X = rows.map(c => [1, +c[6], Math.log(+c[5]), +c[7], +c[1]]);
const A = [0, 1, 2, 3].map(i => [0, 1, 2, 3, 4].map(j => X.reduce((s, r) => s + r[i] * r[j], 0)));
for (let i = 0; i < 4; i++) {
  const p = A[i][i];
  A[i] = A[i].map(v => v / p);
  for (let k = 0; k < 4; k++) if (k !== i) { const f = A[k][i]; A[k] = A[k].map((v, j) => v - f * A[i][j]); }
}
console.log(JSON.stringify({ n: rows.length, slope: A[1][4] }));
