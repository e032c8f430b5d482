// Post hoc checks of the second R4 shift. Even years, SEs clustered by name as in the design.
const all = readInput("evidence/I001/cars.csv").trim().split(/\r?\n/).slice(1).map(l => l.split(","))
  .filter(c => [1, 5, 6, 7].every(i => c[i] !== ""))
  .map(c => ({ name: c[0], y: +c[1], cyl: +c[2], d: +c[3], p: c[4] === "" ? null : +c[4], w: +c[5], t: +c[6], yr: +c[7] }));
const even = all.filter(r => r.yr % 2 === 0), R = even.filter(r => r.p !== null);
const dot = (a, b) => a.reduce((s, v, i) => s + v * b[i], 0), rd = v => +v.toFixed(3);
const resid = (v, Q) => Q.reduce((u, q) => { const c = dot(u, q); return u.map((z, i) => z - c * q[i]); }, v);
const lw = r => Math.log(r.w), yr = r => r.yr, base = [lw, yr];
function fit(rows, Z = base, fy = r => r.y, ft = r => r.t, key = r => r.name) {
  const Q = [];
  for (const f of [() => 1, ...Z]) { const u = resid(rows.map(f), Q), s = Math.sqrt(dot(u, u)); if (s > 1e-8) Q.push(u.map(z => z / s)); }
  const x = resid(rows.map(ft), Q), y = resid(rows.map(fy), Q), xx = dot(x, x), b = dot(x, y) / xx, S = {};
  rows.forEach((r, i) => { S[key(r)] = (S[key(r)] || 0) + x[i] * (y[i] - b * x[i]); });
  const s = Object.values(S), G = s.length, n = rows.length;
  const se = Math.sqrt(G / (G - 1) * (n - 1) / (n - Q.length - 1) * dot(s, s)) / xx;
  return { n, G, b: rd(b), se: rd(se), lo: rd(b - 1.98 * se), up: rd(b + 1.98 * se) };
}
const o = { primary: fit(R), raw: fit(R, []), withMissingPower: fit(even), weightOnly: fit(R, [lw]), yearOnly: fit(R, [yr]) };
o.clusterByFirstWord = fit(R, base, undefined, undefined, r => r.name.split(" ")[0].toLowerCase());
o.clusterByYear = fit(R, base, undefined, undefined, yr);
for (const Y of [70, 72, 74, 76, 78, 80, 82]) o["without" + Y] = fit(R.filter(r => r.yr !== Y));
const sub = { light: r => r.w < 2800, heavy: r => r.w >= 2800, early: r => r.yr <= 76, late: r => r.yr > 76, four: r => r.cyl === 4, six: r => r.cyl === 6, eight: r => r.cyl === 8 };
for (const k in sub) { o[k] = fit(R.filter(sub[k])); o[k + "NoNamedDiesel"] = fit(R.filter(r => sub[k](r) && !/diesel/i.test(r.name))); }
const m2 = R.reduce((s, r) => s + r.y * r.y, 0) / R.length;
o.gallonsPerMile = fit(R, [r => r.w, yr], r => -m2 / r.y);
// Units: kinetic energy at 60 mph over rated power is a floor on the time.
const ratio = R.map(r => r.t / (0.5 * r.w * 0.45359 * 26.8224 ** 2 / (r.p * 745.7))).sort((a, b) => a - b);
o.timeOverFloor = [ratio[0], ratio[R.length >> 1], ratio[R.length - 1]].map(rd);
o.timeElasticity = fit(R, [yr], r => Math.log(r.t), r => Math.log(r.w / r.p));
o.displacementRange = [Math.min(...all.map(r => r.d)), Math.max(...all.map(r => r.d))];
// Attempts to refute the two leads: clustering by make, and the late years.
const alias = { chevy: "chevrolet", chevroelt: "chevrolet", vw: "volkswagen", vokswagen: "volkswagen", toyouta: "toyota", maxda: "mazda", mercedes: "mercedes-benz", capri: "mercury", nissan: "datsun" };
const make = r => { const m = r.name.split(" ")[0].toLowerCase(); return alias[m] || m; };
const C = all.filter(r => r.p !== null), byMake = rows => fit(rows, base, undefined, undefined, make);
o.makes = [...new Set(R.map(make))].join(" ");
o.make = byMake(R); o.makeAllYears = byMake(C); o.makeNoNamedDiesel = byMake(R.filter(r => !/diesel/i.test(r.name)));
o.lateRaw = fit(R.filter(sub.late), []); o.lateOdd = fit(C.filter(r => r.yr % 2 && r.yr > 76)); o.lateAllYears = fit(C.filter(sub.late));
console.log(JSON.stringify(o));
