const DAY = 86400000;
const lines = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/).map(l => l.split(","));
const [L, D, P] = ["location", "date", "precipitation"].map(c => lines[0].indexOf(c));
const days = lines.slice(1).filter(c => c[L] === "New York" && c[P] !== "").map(c => {
  const [y, m, d] = c[D].split("-").map(Number), t = Date.UTC(y, m - 1, d) / DAY;
  return { y, m, t, wd: (t + 4) % 7, wet: Number(c[P]) > 0 ? 1 : 0 };
});
const share = a => a.reduce((s, x) => s + x.wet, 0) / a.length;
const s = days.filter(x => x.m === 6 || x.m === 8);
console.log(JSON.stringify({ gap: share(s.filter(x => x.wd === 3)) - share(s.filter(x => x.wd !== 3)) }));
