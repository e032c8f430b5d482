const table = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/).map(s => s.split(","));
const [L, D, P] = ["location", "date", "precipitation"].map(c => table[0].indexOf(c));
const serial = (y, m, d) => Date.UTC(y, m - 1, d) / 864e5;
const weekday = t => (t + 4) % 7; // 1970-01-01 was a Thursday
const days = table.slice(1).filter(c => c[L] === "New York" && c[P] !== "").map(c => {
  const [y, m, d] = c[D].split("-").map(Number), t = serial(y, m, d);
  return { y, m, t, wd: weekday(t), wet: Number(c[P]) > 0 ? 1 : 0 };
});
const wetCount = a => a.reduce((s, x) => s + x.wet, 0);
const share = a => wetCount(a) / a.length;
function z(k, n, K, N) {
  const q = K / N;
  return q === 0 || q === 1 ? 0 : (k / n - (K - k) / (N - n)) / Math.sqrt(q * (1 - q) * (1 / n + 1 / (N - n)));
}
const july = days.filter(x => x.m === 7), jw = july.filter(x => x.wd === 3);
const z0 = z(wetCount(jw), jw.length, wetCount(july), july.length);
const f = [];
for (let m = 1; m <= 12; m++) {
  const month = days.filter(x => x.m === m), N = month.length, K = wetCount(month);
  // Convolve the years; a cell is packed as 100 * days + wet days.
  let states = [[0, 0, 0, 0, 0, 0, 0]];
  for (let y = 2012; y <= 2015; y++) {
    const cell = [0, 0, 0, 0, 0, 0, 0], next = [];
    for (const x of month) if (x.y === y) cell[x.wd] += 100 + x.wet;
    for (const st of states) for (let s = 0; s < 7; s++) next.push(st.map((v, w) => v + cell[(w + 7 - s) % 7]));
    states = next;
  }
  const memo = {};
  const extreme = v => memo[v] ?? (memo[v] = z(v % 100, Math.floor(v / 100), K, N) >= z0 - 1e-9);
  f.push(states.filter(st => st.some(extreme)).length / states.length);
}
console.log(JSON.stringify({ p: 1 - f.reduce((a, x) => a * (1 - x), 1), z0, julyOnly: f[6] }));
