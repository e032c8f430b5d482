// smallest-slope, coded by owner/c from the test's how. Gram-Schmidt partialling, no matrix inverse.
const lines = readInput("evidence/I001/penguins.csv").trim().split(/\r?\n/).map(l => l.split(","));
const head = lines.shift();
const cell = (r, k) => r[head.indexOf(k)];
const M = ["culmen_length_mm", "culmen_depth_mm", "flipper_length_mm", "body_mass_g"];
const rows = lines.filter((r, i) => cell(r, "species") === "Adelie" &&
  ["MALE", "FEMALE"].includes(cell(r, "sex")) && M.every(k => Number.isFinite(parseFloat(cell(r, k)))));
const n = rows.length;
const col = k => rows.map(r => parseFloat(cell(r, k)));
const dot = (a, b) => a.reduce((s, v, i) => s + v * b[i], 0);
const off = (a, q) => { const c = dot(a, q) / dot(q, q); return a.map((v, i) => v - c * q[i]); };
const basis = [];
for (const c of [rows.map(() => 1), rows.map(r => cell(r, "sex") === "MALE" ? 1 : 0), col("body_mass_g"), col("flipper_length_mm")])
  basis.push(basis.reduce(off, c));
const x = basis.reduce(off, col("culmen_length_mm")), y = basis.reduce(off, col("culmen_depth_mm"));
const e = off(y, x);
const slope = 10 * dot(x, y) / dot(x, x), se = 10 * Math.sqrt(dot(e, e) / (n - 5) / dot(x, x));
console.log(JSON.stringify({ detectable: 2.486 * se * Math.sqrt((n - 4) / 146), needed: Math.ceil(4 + (n - 4) * (2.486 * se / 0.85) ** 2), n, slope, se, lower: slope - 1.67 * se, upper: slope + 1.67 * se }));
