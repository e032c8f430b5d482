// jackknife-power: 2.82 times the leave-one-name-out SE of the adjusted slope.
const lines = readInput("evidence/I001/cars.csv").split(/\r?\n/).filter(s => s.trim() !== "");
const header = lines[0].split(",");
const column = h => {
  const i = header.indexOf(h);
  if (i < 0) throw new Error("No column " + h);
  return i;
};
const nameAt = column("name");
const needed = ["economy (mpg)", "0-60 mph (s)", "weight (lb)", "power (hp)", "year"].map(column);
const rows = [];
for (const line of lines.slice(1)) {
  const f = line.split(",");
  if (needed.some(i => (f[i] || "").trim() === "")) continue;
  const [y, t, w, , year] = needed.map(i => Number(f[i]));
  if (year % 2 === 0) rows.push({ name: f[nameAt], v: [Math.log(w), year, t, y] });
}

// OLS by modified Gram-Schmidt: sweep out the constant, ln(w) and year, then regress y on t.
const dot = (a, b) => a.reduce((s, x, i) => s + x * b[i], 0);
function slope(rs) {
  const c = [rs.map(() => 1)];
  for (let j = 0; j < 4; j++) c.push(rs.map(r => r.v[j]));
  for (let j = 0; j < 3; j++) {
    const q = c[j], qq = dot(q, q);
    for (let k = j + 1; k < 5; k++) {
      const m = dot(q, c[k]) / qq;
      c[k] = c[k].map((x, i) => x - m * q[i]);
    }
  }
  return dot(c[3], c[4]) / dot(c[3], c[3]);
}

const b = slope(rows);
const names = [...new Set(rows.map(r => r.name))], G = names.length;
let ss = 0;
for (const g of names) ss += (slope(rows.filter(r => r.name !== g)) - b) ** 2;
const se = Math.sqrt((G - 1) / G * ss);
console.log(JSON.stringify({ detectable: 2.82 * se, se, b, n: rows.length, G }));
