const c = {};
for (const l of readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1)) {
  const [d, i, v] = l.split(",");
  if (i === "Construction") c[d.slice(0, 7)] = +v;
}
const R = [2005, 2006, 2007, 2008, 2009].map(y => c[y + "-02"] / Math.sqrt(c[y - 1 + "-08"] * c[y + "-08"]));
const G = Math.pow(R.reduce((p, r) => p * r, 1), 1 / R.length), W = Math.min(...R);
const d = W <= 1 ? 0 : 0.05 * (W - 1) / (G - 1);
const deff = rho => 1 + (3 - 1) * rho;
const sd = (gap, a) => Math.sqrt(a * (1 - a) + (a + gap) * (1 - a - gap));
const crit = (gap, a) => 1.96 * Math.sqrt(2 * (a + gap / 2) * (1 - a - gap / 2));
const Z = (gap, a = 0.15, arm = 3500, rho = 0.1) => (gap * Math.sqrt(arm / deff(rho)) - crit(gap, a)) / sd(gap, a);
const Phi = z => { // Abramowitz and Stegun 26.2.17
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const q = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) * t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return z > 0 ? 1 - q : q;
};
const power = (...x) => +Phi(Z(...x)).toFixed(3);
const need = gap => gap > 0 ? 2 * Math.ceil(deff(0.1) * Math.pow((crit(gap, 0.15) + 0.8416 * sd(gap, 0.15)) / gap, 2)) : null;
const pool = (u, tU) => { // assumed scenarios; tE makes August take-up 15%
  const tE = (0.15 - u * tU) / (1 - u), k = u * (tU - tE);
  return { u, tU, tE, ordinaryGap: k * (G - 1), ordinaryPower: power(k * (G - 1)), weakGap: k * (W - 1), weakPower: power(k * (W - 1)) };
};
const se = gap => sd(gap, 0.15) / Math.sqrt(3500 / deff(0.1));
console.log(JSON.stringify({
  z: Z(d), power: power(d), winters: R.length, G, W, weakGap: d, workers: 7000, workersNeeded: need(d),
  halfWidth95: 1.96 * se(d), chanceToRefuteIfNoGap: Phi(d / se(0) - 1.96),
  ordinaryWinter: { power: power(0.05), workersNeeded: need(0.05) },
  powerWith6000: power(d, 0.15, 3000), powerWith400: { weak: power(d, 0.15, 200), ordinary: power(0.05, 0.15, 200) },
  powerByAugustRate: [0.05, 0.1, 0.2, 0.25].map(a => ({ a, power: power(d, a) })),
  powerByCrewCorrelation: [0, 0.2, 0.5, 1].map(rho => ({ rho, power: power(d, 0.15, 3500, rho) })),
  pools: [pool(0.08, 0.5), pool(0.15, 0.5), pool(0.2, 0.5)]
}));
