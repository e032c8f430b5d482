// Figure: February's count over the geometric mean of the surrounding Augusts.
const U = {};
for (const l of readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1)) {
  const c = l.split(",");
  U[c[1] + c[0].slice(0, 7)] = Number(c[2]);
}
const rows = [];
for (const industry of ["Construction", "Manufacturing", "Finance"])
  for (let year = 2001; year <= 2009; year++)
    rows.push({ industry, year, ratio: U[industry + year + "-02"] / Math.sqrt(U[industry + (year - 1) + "-08"] * U[industry + year + "-08"]) });
console.log(JSON.stringify({ rows }));
