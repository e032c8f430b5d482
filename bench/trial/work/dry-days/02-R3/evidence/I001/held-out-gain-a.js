const r = readInput("evidence/I001/weather.csv").trim().split("\n").map(l => l.split(","))
  .filter(c => c[0] === "Seattle").sort((a, b) => a[1] < b[1] ? -1 : 1)
  .map(c => ({ date: c[1], dry: +c[2] === 0 ? 1 : 0 }));
const winter = x => { const m = +x.date.slice(5, 7); return m >= 10 || m <= 3; };
const gain = T => { const e = T.filter(x => x.eligible), share = a => a.filter(x => x.dry).length / a.length; return 100 * (share(e) - share(T)); };
const lag = 1;
const T = r.slice(lag).map((x, i) => ({ ...x, eligible: r[i].dry })).filter(x => winter(x) && x.date >= "2014");
console.log(JSON.stringify({ points: gain(T) }));
