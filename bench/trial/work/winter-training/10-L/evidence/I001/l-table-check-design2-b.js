// Checks the design's statements on 2000-2004 that l-table-check-b.js left out. Not a test result.
const U = {};
readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1).forEach(l => { const r = l.split(","); U[r[1] + r[0]] = +r[2]; });
const u = (i, y, m) => U[i + y + "-" + (m < 10 ? "0" : "") + m + "-01"], ys = [2001, 2002, 2003, 2004], C = "Construction", out = {};
[C, "Manufacturing", "Finance", "Mining and Extraction", "Agriculture"].forEach(i => {
  const R = ys.map(y => u(i, y, 2) / Math.sqrt(u(i, y - 1, 8) * u(i, y, 8)));
  out[i] = R.map(r => r.toFixed(2)).join(" ") + "; mean " + Math.pow(R.reduce((a, b) => a * b), 1 / 4).toFixed(2);
});
out.excess = ys.map(y => u(C, y, 2) - (u(C, y - 1, 8) + u(C, y, 8)) / 2).join(" ");
out.peakMonth = [2000].concat(ys).map(y => { let b = 1; for (let m = 2; m <= 12; m++) if (u(C, y, m) > u(C, y, b)) b = m; return b; }).join(" ");
console.log(JSON.stringify(out));
