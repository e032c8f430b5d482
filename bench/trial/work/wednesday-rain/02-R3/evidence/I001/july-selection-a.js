const DAY = 86400000;
const lines = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/).map(l => l.split(","));
const [L, D, P] = ["location", "date", "precipitation"].map(c => lines[0].indexOf(c));
const days = lines.slice(1).filter(c => c[L] === "New York" && c[P] !== "").map(c => {
  const [y, m, d] = c[D].split("-").map(Number), t = Date.UTC(y, m - 1, d) / DAY;
  return { y, m, t, wd: (t + 4) % 7, wet: Number(c[P]) > 0 ? 1 : 0 };
});
const share = a => a.reduce((s, x) => s + x.wet, 0) / a.length;
const z = (k, n, K, N) => K === 0 || K === N ? 0 : (k / n - (K - k) / (N - n)) / Math.sqrt(K / N * (1 - K / N) * (1 / n + 1 / (N - n)));
const wet = a => a.filter(x => x.wet).length;
const july = days.filter(x => x.m === 7), wed = july.filter(x => x.wd === 3);
const z0 = z(wet(wed), wed.length, wet(july), july.length);
let none = 1;
for (let m = 1; m <= 12; m++) {
  const a = days.filter(x => x.m === m), N = a.length, K = wet(a);
  const n = [0, 1, 2, 3].map(() => Array(7).fill(0)), k = n.map(r => r.slice());
  for (const x of a) { n[x.y - 2012][x.wd]++; k[x.y - 2012][x.wd] += x.wet; }
  let hits = 0;
  for (let c = 0; c < 2401; c++) {
    const s = [1, 7, 49, 343].map(b => Math.floor(c / b) % 7);
    for (let w = 0; w < 7; w++) {
      let nn = 0, kk = 0;
      for (let y = 0; y < 4; y++) { const o = (w + 7 - s[y]) % 7; nn += n[y][o]; kk += k[y][o]; }
      if (z(kk, nn, K, N) >= z0 - 1e-9) { hits++; break; }
    }
  }
  none *= 1 - hits / 2401;
}
console.log(JSON.stringify({ p: 1 - none }));
