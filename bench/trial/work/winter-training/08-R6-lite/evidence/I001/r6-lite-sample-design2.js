// Workers needed by the repaired design. Only G and W are measured; all else is assumed or chosen.
const U = {};
for (const l of readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1)) {
  const [date, industry, v] = l.split(",");
  if (industry === "Construction") U[date.slice(0, 7)] = +v;
}
const R = [2005, 2006, 2007, 2008, 2009].map(y => U[y + "-02"] / Math.sqrt(U[y - 1 + "-08"] * U[y + "-08"]));
const G = Math.exp(R.reduce((s, r) => s + Math.log(r), 0) / R.length), W = Math.min(...R);
const weak = gap => gap * (W - 1) / (G - 1);
const OWNER = 400, REQUEST = 7000; // workers; neither is a measured supply
function need(d, a = 0.15, rho = 0.1) { // workers, both arms; 80% power, two-sided 5%, crews of 3
  const f = a + d, p = (a + f) / 2;
  const s = 1.96 * Math.sqrt(2 * p * (1 - p)) + 0.8416 * Math.sqrt(a * (1 - a) + f * (1 - f));
  return 2 * Math.ceil((1 + 2 * rho) * (s / d) ** 2);
}
const row = n => n + " workers; " + (n / OWNER).toFixed(1) + " x 400; " + (n / REQUEST).toFixed(2) + " x 7000";
// Second route: simulate crews and apply the design's own interval. With chance rho a crew decides as one.
function arm(K, p, rho) {
  const q = 1 - p, c0 = rho * q + (1 - rho) * q ** 3, c1 = c0 + (1 - rho) * 3 * p * q * q, c2 = c1 + (1 - rho) * 3 * p * p * q;
  let s = 0, ss = 0;
  for (let j = 0; j < K; j++) { const x = Math.random(); if (x >= c0) { const t = x < c1 ? 1 : x < c2 ? 2 : 3; s += t; ss += t * t; } }
  return [s / (3 * K), K / (K - 1) * (ss - s * s / K) / (3 * K) ** 2];
}
function sim(n, d, runs = 2000) {
  const K = Math.round(n / 6); let wins = 0;
  for (let i = 0; i < runs; i++) { const f = arm(K, 0.15 + d, 0.1), a = arm(K, 0.15, 0.1); if (f[0] - a[0] > 1.96 * Math.sqrt(f[1] + a[1])) wins++; }
  return wins / runs;
}
const d = weak(0.05), n = need(d);
const nationGap = 0.08 * (0.5 - (0.15 - 0.08 * 0.5) / 0.92) * (G - 1); // S007's assumed pool: u 8%, tU 50%
console.log(JSON.stringify({
  G, W, weakGap: d, workers: n, timesOwner: n / OWNER, timesRequest: n / REQUEST,
  simulatedPower: { atNeed: sim(n, d), at400: sim(OWNER, d), noGapOneSided: sim(n, 0, 10000) },
  byGap: [0.02, nationGap, 0.03, 0.05, 0.1, 0.15].map(g => ({ points: +(100 * g).toFixed(2), weak: row(need(weak(g))), ordinary: row(need(g)) })),
  smallestGapPointsAt7000: (() => { let g = 100; while (need(weak(g / 1e4)) > REQUEST) g++; return g / 100; })(),
  byAugustRate: [0.05, 0.2, 0.25].map(a => a + ": " + row(need(d, a))),
  byCrewCorrelation: [0, 0.2, 0.5].map(r => r + ": " + row(need(d, 0.15, r))),
  listPerProviderByConsent: [0.1, 0.25, 0.5].map(c => c + ": " + REQUEST / 10 / c)
}));
