// Exploratory check for the ruling; anchors nothing.
const R = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/).map(l => l.split(",")).filter(c => c[0] === "Seattle");
const out = { rows: R.length, gaps: R.filter((c, i) => i && Date.parse(c[1]) - Date.parse(R[i - 1][1]) !== 864e5).length, blank: R.filter(c => c[2] === "").length };
const zero = c => +c[2] === 0, strict = c => zero(c) && !["rain", "drizzle", "snow"].includes(c[6]);
function run(dry, lag, from, to, t) {
  const B = {}, S = [0, 0, 0, 0];
  R.forEach((c, i) => {
    const [y, m, d] = c[1].split("-").map(Number);
    if (i < lag || y < from || y > to || (m > 3 && m < 10)) return;
    const k = [y, m, d > 15].join(), x = +dry(c), e = +dry(R[i - lag]);
    B[k] = B[k] || [0, 0, 0, 0];
    [x * e, e, x, 1].forEach((v, j) => { B[k][j] += v; S[j] += v; });
  });
  const G = s => 100 * (s[0] / s[1] - s[2] / s[3]);
  const g = Object.values(B).map(b => G(S.map((v, j) => v - b[j]))), K = g.length, m = g.reduce((a, b) => a + b) / K;
  const se = Math.sqrt((K - 1) / K * g.reduce((a, b) => a + (b - m) ** 2, 0));
  return { counts: S, gain: G(S), interval: t && [G(S) - t * se, G(S) + t * se], resolution: 3.08 * se * Math.sqrt(S[3] / 182) };
}
out.lag1 = run(zero, 1, 2014, 2015, 2.069);
out.lag2 = run(zero, 2, 2014, 2015, 2.069);
out.strict = run(strict, 1, 2014, 2015, 2.069);
out.all = run(zero, 1, 2012, 2015);
out.allStrict = run(strict, 1, 2012, 2015);
console.log(JSON.stringify(out));
