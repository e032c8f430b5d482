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
const kept = days.filter(x => x.m === 6 || x.m === 8);
const wed = kept.filter(x => x.wd === 3), rest = kept.filter(x => x.wd !== 3);
console.log(JSON.stringify({ gap: share(wed) - share(rest), wetWed: wetCount(wed), wed: wed.length, wetRest: wetCount(rest), rest: rest.length }));
