// Checks the design's description of the sourced table. Not a test result.
const rows = readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1).map(l => l.split(","));
const U = {}, inds = {};
rows.forEach(r => { U[r[1] + r[0]] = +r[2]; inds[r[1]] = 1; });
const u = (i, y, m) => U[i + y + "-" + m + "-01"], dates = rows.map(r => r[0]).sort();
const out = { rows: rows.length, industries: Object.keys(inds).length, first: dates[0], last: dates[dates.length - 1] };
["Construction", "Manufacturing", "Finance"].forEach(i => {
  out[i] = [];
  for (let y = 2001; y <= 2009; y++) out[i].push(+(u(i, y, "02") / Math.sqrt(u(i, y - 1, "08") * u(i, y, "08"))).toFixed(2));
});
console.log(JSON.stringify(out));
