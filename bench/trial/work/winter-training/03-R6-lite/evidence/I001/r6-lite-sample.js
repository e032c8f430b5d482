// R6-lite: workers needed for 80% power, two-sided 5%, equal arms, against the 400 requested.
const U = {};
const rows = readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).map(l => l.split(","));
const [d, i, u] = ["date", "industry", "unemployed"].map(c => rows[0].indexOf(c));
for (const r of rows) if (r[i] === "Construction") U[r[d].slice(0, 7)] = +r[u];
const years = [2005, 2006, 2007, 2008, 2009];
const aug = y => Math.sqrt(U[(y - 1) + "-08"] * U[y + "-08"]);
const R = years.map(y => U[y + "-02"] / aug(y));
const G = Math.exp(R.reduce((s, r) => s + Math.log(r), 0) / 5);
const mean = f => years.reduce((s, y) => s + f(y), 0) / 5;
const augK = mean(aug), febK = mean(y => U[y + "-02"]); // thousands of people
const need = (a, f) => { const p = (a + f) / 2;
  return 2 * Math.ceil(((1.96 * Math.sqrt(2 * p * (1 - p)) + 0.8416 * Math.sqrt(a * (1 - a) + f * (1 - f))) / (f - a)) ** 2); };
// Second route: exact binomial power of the design's pooled z test, n an arm.
const pmf = (n, p) => { const v = [(1 - p) ** n]; for (let k = 1; k <= n; k++) v.push(v[k - 1] * (n - k + 1) / k * p / (1 - p)); return v; };
function power(a, f, n) {
  const A = pmf(n, a), F = pmf(n, f); let s = 0;
  for (let x = 0; x <= n; x++) if (A[x] > 1e-10) for (let y = x + 1; y <= n; y++) {
    const p = (x + y) / (2 * n);
    if ((y - x) / n > 1.96 * Math.sqrt(2 * p * (1 - p) / n)) s += A[x] * F[y];
  }
  return +s.toFixed(3);
}
const row = (name, a, f) => ({ name, aug: a, feb: +f.toFixed(4), need: need(a, f), over400: need(a, f) / 400, power400: power(a, f, 200) });
const a = 0.15; // ASSUMED: the owner's August take-up
const out = [row("owner", a, 0.3), row("proportional", a, a * G),
  row("weakest winter", a, a * Math.min(...R)), row("strongest winter", a, a * Math.max(...R)),
  row("August 5%", 0.05, 0.05 * G), row("August 25%", 0.25, 0.25 * G)];
// ASSUMED: s, the share of August's takers who are unemployed. Only that part scales with G.
for (const s of [0.75, 0.5, 0.25]) out.push(row("s=" + s, a, a * (1 + s * (G - 1))));
// Ceiling for a nation-like pool: every unemployed worker enrols, and the employed make up the 15%.
// ASSUMED: workforce L in thousands (R2's unsourced recollection).
for (const L of [8000, 9000, 10000]) { const ua = augK / L, uf = febK / L, e = (a - ua) / (1 - ua);
  out.push({ ...row("ceiling L=" + L, a, uf + (1 - uf) * e), unemployedAug: +ua.toFixed(4), unemployedFeb: +uf.toFixed(4) }); }
console.log(JSON.stringify({ R, G, augK, febK, exactPowerAtNeed: power(a, a * G, need(a, a * G) / 2), out }));
