// Figure: the gain and the design's 95% half-month jackknife interval. Descriptive; anchors nothing.
const R = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/).map(l => l.split(",")).filter(c => c[0] === "Seattle");
// Seattle's rows have no gaps (S006), so a lag in rows is a lag in days.
function row(sample, from, to, lag) {
  const B = {}, S = [0, 0, 0, 0];
  R.forEach((c, i) => {
    const [y, m, d] = c[1].split("-").map(Number);
    if (c[1] < from || c[1] > to || (m > 3 && m < 10)) return;
    const k = [y, m, d > 15].join(), x = +(+c[2] === 0), e = +(+R[i - lag][2] === 0);
    B[k] = B[k] || [0, 0, 0, 0];
    [x * e, e, x, 1].forEach((v, j) => { B[k][j] += v; S[j] += v; });
  });
  const G = s => 100 * (s[0] / s[1] - s[2] / s[3]);
  const g = Object.values(B).map(b => G(S.map((v, j) => v - b[j]))), K = g.length, m = g.reduce((a, b) => a + b) / K;
  const h = { 12: 2.201, 24: 2.069 }[K] * Math.sqrt((K - 1) / K * g.reduce((a, b) => a + (b - m) ** 2, 0));
  return { sample, gain: G(S), low: G(S) - h, high: G(S) + h, dryEligible: S[0], eligible: S[1], dry: S[2], days: S[3] };
}
console.log(JSON.stringify({ rows: [
  row("Pilot", "2014-01-01", "2015-12-31", 1),
  row("Pilot, 2-day", "2014-01-01", "2015-12-31", 2),
  row("2012-13", "2012-10-01", "2013-03-31", 1),
  row("2013-14", "2013-10-01", "2014-03-31", 1),
  row("2014-15", "2014-10-01", "2015-03-31", 1),
] }));
