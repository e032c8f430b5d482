const rows = readInput("evidence/I001/penguins.csv").trim().split(/\r?\n/).slice(1).map((l, i) => {
  const r = l.split(",");
  return {i, sp: r[0], isl: r[1], L: parseFloat(r[2]), D: parseFloat(r[3]), F: parseFloat(r[4]), M: parseFloat(r[5]), sex: r[6]};
});
const birds = rows.filter(r => r.sp === "Adelie" && (r.sex === "MALE" || r.sex === "FEMALE") && isFinite(r.L + r.D + r.F + r.M));
const dot = (a, b) => a.reduce((s, v, i) => s + v * b[i], 0), rd = x => +x.toFixed(4);
const off = (v, q) => { const c = dot(v, q) / dot(q, q); return v.map((x, i) => x - c * q[i]); };
function fit(d, cov) { // depth on length given cov; mm per 10 mm
  const Q = [];
  for (const f of [() => 1, ...cov]) Q.push(Q.reduce(off, d.map(f)));
  const x = Q.reduce(off, d.map(r => r.L)), y = Q.reduce(off, d.map(r => r.D)), e = off(y, x);
  return {b: 10 * dot(x, y) / dot(x, x), se: 10 * Math.sqrt(dot(e, e) / (d.length - Q.length - 1) / dot(x, x))};
}
const cov = [r => +(r.sex === "MALE"), r => r.M, r => r.F];
const d = birds.filter(r => r.i % 8 >= 4), f = fit(d, cov), raw = fit(d, []);
const isl = fit(d, [...cov, r => +(r.isl === "Dream"), r => +(r.isl === "Biscoe")]);
console.log(JSON.stringify({t: rd(f.b / f.se), n: d.length, slope: rd(f.b), se: rd(f.se),
  lowerOneSided95: rd(f.b - 1.67 * f.se), upperOneSided95: rd(f.b + 1.67 * f.se),
  islandSlope: rd(isl.b), islandSe: rd(isl.se), rawSlope: rd(raw.b), rawSe: rd(raw.se)}));
