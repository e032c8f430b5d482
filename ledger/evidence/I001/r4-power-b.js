const lines = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/);
const head = lines[0].split(",");
const [L, D, P] = ["location", "date", "precipitation"].map(c => head.indexOf(c));
const days = [], dryOn = {};
for (const line of lines.slice(1)) {
  const f = line.split(",");
  if (f[L] !== "Seattle") continue;
  const [y, m, d] = f[D].split("-").map(Number);
  const r = { y, m, d, t: Date.UTC(y, m - 1, d) / 864e5, dry: parseFloat(f[P]) === 0 };
  days.push(r);
  dryOn[r.t] = r.dry;
}
days.sort((a, b) => a.t - b.t);
const winter = (from, to) => days.filter(r => r.y >= from && r.y <= to && (r.m <= 3 || r.m >= 10));
const share = a => a.filter(r => r.dry).length / a.length;
const gain = (a, lag) => 100 * (share(a.filter(r => dryOn[r.t - lag])) - share(a));
const block = r => r.y * 1000 + r.m * 10 + (r.d > 15 ? 1 : 0);
function jackknife(a, lag) {
  const g = [...new Set(a.map(block))].map(k => gain(a.filter(r => block(r) !== k), lag));
  const K = g.length, m = g.reduce((s, x) => s + x, 0) / K;
  return Math.sqrt((K - 1) / K * g.reduce((s, x) => s + (x - m) ** 2, 0));
}
// Exploratory; run under node with readInput defined. Too slow for the sandbox.
const out = {}, all = winter(2012, 2015).slice(1);
const mde = a => 3.08 * jackknife(a, 1) * Math.sqrt(a.length / 182);
out.mde = { early: mde(winter(2012, 2013).slice(1)), late: mde(winter(2014, 2015)) };
for (const y of [2012, 2013, 2014]) {
  const a = winter(y, y + 1).filter(r => (r.y === y) === (r.m >= 10));
  const b = a.filter(r => dryOn[r.t - 1]).slice(0, 60), z = b[59];
  out["arm" + y] = { last: [z.y, z.m, z.d].join("-"), armMinusAll: 100 * (share(b) - share(a)), windowMinusAll: 100 * (share(a.filter(r => r.t <= z.t)) - share(a)) };
}
let s = 12345;
const rnd = () => (s = s * 48271 % 2147483647) / 2147483647;
const p = share(all), cal = winter(2013, 2014).filter(r => (r.y === 2013) === (r.m >= 10));
out.p = p;
for (const g of [0, 0.15, 0.2]) {
  const dd = p + g, wd = p * (1 - dd) / (1 - p), n = 10000;
  let reject = 0, supported = 0, refuted = 0;
  for (let i = 0; i < n; i++) {
    let x = dryOn[cal[0].t - 1] = rnd() < p;
    for (const r of cal) x = r.dry = dryOn[r.t] = rnd() < (x ? dd : wd);
    const v = gain(cal, 1), h = 2.201 * jackknife(cal, 1);
    reject += Math.abs(v) > h; supported += v - h >= 15; refuted += v + h < 15;
  }
  out["markov" + g] = { reject: reject / n, supported: supported / n, refuted: refuted / n };
}
console.log(JSON.stringify(out));
