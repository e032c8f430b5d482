// Birds needed for 80% power in a two-sided 5% t test. Input: evidence/I002/penguins.csv
const lines = readInput("evidence/I002/penguins.csv").trim().split(/\r?\n/).map(l => l.split(","));
const rows = lines.slice(1).map(l => Object.fromEntries(lines[0].map((h, i) => [h, l[i]])));
const mean = x => x.reduce((a, v) => a + v, 0) / x.length;
const ss = x => x.reduce((a, v) => a + v * v, 0);
function resid(island, sex) {
  const x = rows.filter(r => r.species === "Adelie" && r.island === island && (!sex || r.sex === sex))
    .map(r => parseFloat(r.flipper_length_mm)).filter(Number.isFinite), m = mean(x);
  return x.map(v => v - m);
}
const sd = cells => Math.sqrt(ss([].concat(...cells)) / cells.reduce((a, c) => a + c.length - 1, 0));
const T = resid("Torgersen"), B = resid("Biscoe"), s = sd([T, B]);
const sSex = sd([resid("Torgersen", "MALE"), resid("Torgersen", "FEMALE"), resid("Biscoe", "MALE"), resid("Biscoe", "FEMALE")]);
const GAP = 2.4, PERMIT = 40, za = 1.959964, zb = 0.841621;
// Both islands together: normal formula plus the small-sample t correction
const total = (gap, sigma) => 2 * Math.ceil(2 * ((za + zb) * sigma / gap) ** 2 + za * za / 4);
// Second route: resample each island's residuals, add the gap, run the t test (Math.random is seeded)
const RUNS = 2000;
function power(n, gap, crit) {
  let hits = 0;
  for (let r = 0; r < RUNS; r++) {
    let a = 0, b = 0, q = 0;
    for (let i = 0; i < n; i++) {
      const x = T[Math.floor(Math.random() * T.length)], y = B[Math.floor(Math.random() * B.length)];
      a += x; b += y; q += x * x + y * y;
    }
    const v = (q - (a * a + b * b) / n) / (2 * n - 2);
    if (Math.abs(gap + (a - b) / n) > crit * Math.sqrt(2 * v / n)) hits++;
  }
  return hits / RUNS;
}
const need = total(GAP, s), e = za / Math.sqrt(2 * (T.length + B.length - 2));
console.log(JSON.stringify({
  sd_mm: s, birds: need, ratio_to_permit: need / PERMIT,
  birds_by_gap_mm: [1, 1.2, 2, 3, 5.04].map(g => [g, total(g, s)]),
  birds_by_sd_mm: [s * Math.exp(-e), s * Math.exp(e), sSex].map(v => [v, total(GAP, v)]),
  gap_mm_at_permit: (2.024 + 0.851) * s * Math.sqrt(4 / PERMIT),
  resampled_power: { n15: power(15, GAP, 2.048), n20: power(20, GAP, 2.024), needed: power(need / 2, GAP, 1.970), no_gap: power(20, 0, 2.024) }
}));
