const lines = readInput("evidence/I001/industries.csv").trim().split(/\r?\n/);
const head = lines[0].split(",");
const [cd, ci, cu] = ["date", "industry", "unemployed"].map(c => head.indexOf(c));
const table = new Map();
for (const line of lines.slice(1)) {
  const c = line.split(","), key = c[ci] + "|" + c[cd];
  if (table.has(key)) throw new Error("repeated row " + key);
  table.set(key, parseFloat(c[cu]));
}
function U(y, m, industry = "Construction") {
  const key = industry + "|" + y + "-" + (m < 10 ? "0" : "") + m + "-01";
  if (!Number.isFinite(table.get(key))) throw new Error("no value for " + key);
  return table.get(key);
}
const years = [2005, 2006, 2007, 2008, 2009];
const ratios = i => years.map(y => U(y, 2, i) / Math.sqrt(U(y - 1, 8, i) * U(y, 8, i)));
const geo = xs => Math.pow(xs.reduce((s, x) => s * x, 1), 1 / xs.length);
const G = i => geo(ratios(i));
console.log(JSON.stringify({ ratio: G("Construction") / Math.max(G("Finance"), G("Manufacturing")) }));
