const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split(/\r?\n/)
  .filter(l => /^[0-9]/.test(l)).map(l => l.trim().split(/\s+/).map(Number));
const held = rows.slice(111, 145);
const day = r => r[0] / 86400;
const wave = (t, P) => Math.cos(2 * Math.PI * (t - 4732.9) / P);
const t = held.map(day), c = t.map(v => wave(v, 38.6)), n = t.length;
function centre(a) { const m = a.reduce((s, v) => s + v, 0) / a.length; return a.map(v => v - m); }
const dot = (a, b) => a.reduce((s, v, i) => s + v * b[i], 0);
function slope(y, x) { const d = centre(x); return dot(centre(y), d) / dot(d, d); }
const A = slope(held.map(r => r[3]), c), B = slope(held.map(r => r[7] * r[9]), c);
console.log(JSON.stringify({ share: Math.abs(B) / Math.abs(A), A, B }));
