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
const kept = rows.filter(x => (x.m === 6 || x.m === 8) && !x.empty);
const wed = kept.filter(x => x.wd === 3), other = kept.filter(x => x.wd !== 3);
console.log(JSON.stringify({ gap: share(wed) - share(other), wed: wed.length, wetWed: wed.filter(x => x.wet).length, other: other.length, wetOther: other.filter(x => x.wet).length }));
