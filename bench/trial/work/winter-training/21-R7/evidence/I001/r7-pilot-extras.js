// The side reports that the design requires. They decide nothing.
const U = {};
for (const l of readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1)) {
  const c = l.split(",");
  U[c[1] + c[0].slice(0, 7)] = Number(c[2]);
}
const u = (y, m, i = "Construction") => U[i + y + "-" + String(m).padStart(2, "0")];
const R = (y, i) => u(y, 2, i) / Math.sqrt(u(y - 1, 8, i) * u(y, 8, i)), Y = [2006, 2007, 2008, 2009];
const G = i => Math.exp(Y.reduce((s, y) => s + Math.log(R(y, i)), 0) / Y.length);
const rank = y => 1 + [7, 8, 9, 10, 11, 12, 1, 2, 3, 4, 5, 6].filter(m => u(m > 6 ? y - 1 : y, m) > u(y, 2)).length;
console.log(JSON.stringify({ without2005: { size: Math.min(...Y.map(y => R(y))),
  specificity: G("Construction") / Math.max(G("Finance"), G("Manufacturing")), timing: Math.max(...Y.map(rank)),
  summerFall: Math.min(...Y.map(y => u(y, 2) / u(y, 8))) }, feb2010OverAug2009: u(2010, 2) / u(2009, 8) }));
