const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l => /^\d/.test(l)).map(l => l.trim().split(/\s+/).map(Number));
const day = r => r[0] / 86400, TAU = 2 * Math.PI, dot = (a, b) => a.reduce((s, x, i) => s + x * b[i], 0);
const cen = a => { const m = a.reduce((s, x) => s + x, 0) / a.length; return a.map(x => x - m); };
const eph = d => cen(d.map(r => Math.cos(TAU * (day(r) - 4732.9) / 38.6)));
const held = rows.slice(111, 145), t = held.map(day), n = t.length, c = eph(held), cc = dot(c, c);
function fit(v) { const y = cen(v), slope = dot(y, c) / cc; return {slope, se: Math.sqrt((dot(y, y) - slope * slope * cc) / (n - 2) / cc)}; }
const source = fit(held.map(r => r[3])), background = fit(held.map(r => r[7] * r[9]));
console.log(JSON.stringify({share: Math.abs(background.slope / source.slope), source, background, n}));
