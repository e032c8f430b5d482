const lines = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/);
const head = lines[0].split(",");
const L = head.indexOf("location"), D = head.indexOf("date"), P = head.indexOf("precipitation");
const dayOf = (y, m, d) => Date.UTC(y, m - 1, d) / 864e5;
const weekday = t => (t + 4) % 7; // 1970-01-01 was a Thursday
const rows = lines.slice(1).map(l => l.split(",")).filter(c => c[L] === "New York").map(c => {
  const [y, m, d] = c[D].split("-").map(Number), t = dayOf(y, m, d);
  return { y, m, t, wd: weekday(t), empty: c[P].trim() === "", mm: Number(c[P]), wet: Number(c[P]) > 0 ? 1 : 0 };
});
const share = a => a.reduce((s, x) => s + x.wet, 0) / a.length;
function z(k, n, K, N) {
  const q = K / N;
  return q === 0 || q === 1 ? 0 : (k / n - (K - k) / (N - n)) / Math.sqrt(q * (1 - q) * (1 / n + 1 / (N - n)));
}
const wets = a => a.filter(x => x.wet).length, zeros = () => [0, 0, 0, 0, 0, 0, 0];
const july = rows.filter(x => x.m === 7), jw = july.filter(x => x.wd === 3);
const z0 = z(wets(jw), jw.length, wets(july), july.length);
let none = 1; const f = [];
for (let m = 1; m <= 12; m++) {
  const days = rows.filter(x => x.m === m), N = days.length, K = wets(days);
  const years = [...new Set(days.map(x => x.y))].map(y => {
    const n = zeros(), k = zeros();
    for (const x of days) if (x.y === y) { n[x.wd]++; k[x.wd] += x.wet; }
    return { n, k };
  });
  let hit = 0, all = 0;
  (function walk(i, n, k) {
    if (i === years.length) { all++; if (n.some((v, d) => z(k[d], v, K, N) >= z0 - 1e-9)) hit++; return; }
    for (let s = 0; s < 7; s++)
      walk(i + 1, n.map((v, d) => v + years[i].n[(d + 7 - s) % 7]), k.map((v, d) => v + years[i].k[(d + 7 - s) % 7]));
  })(0, zeros(), zeros());
  f.push(hit / all); none *= 1 - hit / all;
}
console.log(JSON.stringify({ p: 1 - none, z0, fJuly: f[6] }));
