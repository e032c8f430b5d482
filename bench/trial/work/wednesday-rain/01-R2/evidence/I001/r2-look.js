// Exploratory, not a test. Reads precipitation only for New York in July.
const all = readInput("evidence/I001/weather.csv").trim().split("\n").slice(1).map(l => l.split(","));
const ny = all.filter(r => r[0] === "New York").map(r => { const d = new Date(r[1] + "T00:00:00Z");
  return {y: d.getUTCFullYear(), m: d.getUTCMonth(), w: d.getUTCDay(), r}; });
const july = ny.filter(d => d.m === 6), wet = d => +d.r[2] > 0;
const sum = a => ({days: a.length, wet: a.filter(wet).length, wet1mm: a.filter(d => +d.r[2] >= 1).length, mm: +a.reduce((s, d) => s + +d.r[2], 0).toFixed(1)});
const C = (n, k) => { if (k < 0 || k > n) return 0; let c = 1; for (let i = 1; i <= k; i++) c *= (n - k + i) / i; return c; };
const tail = (N, K, n, k) => { let p = 0; for (let i = k; i <= n; i++) p += C(K, i) * C(N - K, n - i); return p / C(N, n); };
const o = {nyDays: ny.length, july: sum(july), weekday: {}, wedByYear: {}};
"Sun Mon Tue Wed Thu Fri Sat".split(" ").forEach((n, w) => o.weekday[n] = sum(july.filter(d => d.w === w)));
for (let y = 2012; y <= 2015; y++) o.wedByYear[y] = sum(july.filter(d => d.w === 3 && d.y === y));
const J = o.july, W = o.weekday.Wed, p = o.fisherOneSided = tail(J.days, J.wet, W.days, W.wet);
o.fisherOneSided1mm = tail(J.days, J.wet1mm, W.days, W.wet1mm);
o.anyOf7 = 1 - (1 - p) ** 7; o.anyOf84 = 1 - (1 - p) ** 84;
const ja = ny.filter(d => d.m === 5 || d.m === 7);
o.juneAugustCalendar = {days: ja.length, wed: ja.filter(d => d.w === 3).length};
console.log(JSON.stringify(o));
