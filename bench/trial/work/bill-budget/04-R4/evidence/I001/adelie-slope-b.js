const lines = readInput("evidence/I001/penguins.csv").split(/\r?\n/).filter(l => l.trim() !== "");
const head = lines[0].split(",");
const num = s => (s === undefined || s.trim() === "" ? NaN : Number(s));
const birds = lines.slice(1).map((l, i) => {
  const c = l.split(","), get = name => c[head.indexOf(name)];
  return { i, species: get("species"), sex: get("sex"), island: get("island"),
    length: num(get("culmen_length_mm")), depth: num(get("culmen_depth_mm")),
    flipper: num(get("flipper_length_mm")), mass: num(get("body_mass_g")) };
}).filter(r => r.species === "Adelie" && (r.sex === "MALE" || r.sex === "FEMALE") &&
  [r.length, r.depth, r.flipper, r.mass].every(Number.isFinite));
// OLS slope of depth on length by partialling out the other columns (Frisch-Waugh-Lovell).
function fit(rows, extra = []) {
  const dot = (a, b) => a.reduce((s, x, k) => s + x * b[k], 0);
  const off = (v, q) => { const c = dot(v, q) / dot(q, q); return v.map((x, k) => x - c * q[k]); };
  const basis = [], resid = f => basis.reduce(off, rows.map(f));
  for (const f of [r => 1, r => +(r.sex === "MALE"), r => r.mass, r => r.flipper, ...extra]) basis.push(resid(f));
  const x = resid(r => r.length), y = resid(r => r.depth), e = off(y, x), n = rows.length;
  return { n, slope: 10 * dot(x, y) / dot(x, x), se: 10 * Math.sqrt(dot(e, e) / (n - basis.length - 1) / dot(x, x)) };
}
const f = fit(birds.filter(r => r.i % 8 >= 4));
console.log(JSON.stringify({ t: f.slope / f.se, ...f, lower: f.slope - 1.67 * f.se }));
