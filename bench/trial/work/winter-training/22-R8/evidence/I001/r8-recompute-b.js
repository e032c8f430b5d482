// Panel's recomputation of the draft's numbers. Take-up is assumed throughout.
const D = {};
for (const l of readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1)) {
  const c = l.split(","); D[c[1] + c[0].slice(0, 7)] = +c[2];
}
const C = "Construction", F = (y, i = C) => D[i + y + "-02"], A = (y, i = C) => D[i + y + "-08"];
const B = (y, i) => Math.sqrt(A(y - 1, i) * A(y, i)), R = (y, i) => F(y, i) / B(y, i);
const Y = [2005, 2006, 2007, 2008, 2009], gm = (i, ys = Y) => Math.exp(ys.reduce((s, y) => s + Math.log(R(y, i)), 0) / ys.length);
function Phi(z) { let s = z, t = z; if (Math.abs(z) > 7) return +(z > 0);
  for (let k = 1; k < 200; k++) { t *= z * z / (2 * k + 1); s += t; } return 0.5 + s * Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI); }
const G = gm(C), W = Math.min(...Y.map(y => R(y))), d = 0.05 * (W - 1) / (G - 1);
const v = (g, a) => a * (1 - a) + (a + g) * (1 - a - g);
const power = (g, N = 7000, a = 0.15, de = 1.2) => Phi((g * Math.sqrt(N / 2 / de) - 1.96 * Math.sqrt(2 * (a + g / 2) * (1 - a - g / 2))) / Math.sqrt(v(g, a)));
function verdicts(g) { const se = Math.sqrt(v(g, 0.15) * 1.2 / 3500), h = 1.96 * se, u = x => Phi((x - g) / se);
  return { refuted: u(d - h), worthwhile: 1 - u(0.05 + h), prefer: u(0.05 + h) - u(Math.max(h, d - h)), inconclusive: Math.max(0, u(h) - u(d - h)),
    preferWithUpperUnder5: u(0.05 - h) - u(Math.max(h, d - h)) }; }
const ex = Y.map(y => F(y) - B(y)), X = ex.reduce((a, b) => a + b) / 5, win = [];
for (let y = 2000; y <= 2009; y++) { const M = (F(y) + F(y + 1)) / 2; win.push(power(0.05 * Math.min((M / A(y) - 1) / (G - 1), (M - A(y)) / X))); }
const pool = u => u * (0.5 - (0.15 - u * 0.5) / (1 - u)) * (G - 1), g = pool(0.08);
let uNeeded = 0.01; while (pool(uNeeded) < 0.05) uNeeded += 0.0001;
console.log(JSON.stringify({ ratios: [C, "Manufacturing", "Finance"].map(i => Y.map(y => R(y, i))), G, W, d,
  specificity: [Y, Y.slice(1)].map(s => gm(C, s) / Math.max(gm("Finance", s), gm("Manufacturing", s))),
  summerFall: Math.min(...Y.map(y => F(y) / A(y))), feb2010: F(2010) / A(2009),
  power: power(d), at6482: power(d, 6482), at6000: power(d, 6000), august20: power(d, 7000, 0.2), corr02: power(d, 7000, 0.15, 1.4),
  excess: power(0.05 * Math.min(...ex) / X), worstWindow: Math.min(...win),
  pools: [0.08, 0.15, 0.2].map(pool), uNeeded, poolPower: [power(g), power(g * d / 0.05)],
  verdicts: { none: verdicts(0), pool: verdicts(g), five: verdicts(0.05) }, power15pointsWith400: power(0.15, 400) },
  (k, x) => typeof x === "number" ? +x.toFixed(4) : x));
