// Winter days needed to tell a gain of 15 points from none (80% power, two-sided 5%).
const r = readInput("evidence/I001/weather.csv").trim().split("\n").map(l => l.split(","))
  .filter(c => c[0] === "Seattle").sort((a, b) => a[1] < b[1] ? -1 : 1)
  .map(c => ({ date: c[1], y: +c[1].slice(0, 4), m: +c[1].slice(5, 7), dry: +c[2] === 0 ? 1 : 0 }));
const T = r.slice(1).map((x, i) => ({ ...x, el: r[i].dry, w: x.m >= 10 ? x.y : x.y - 1,
  block: x.date.slice(0, 7) + (+x.date.slice(8) <= 15 ? "a" : "b") })).filter(x => x.m >= 10 || x.m <= 3);
const share = a => a.filter(x => x.dry).length / a.length;
const gain = a => 100 * (share(a.filter(x => x.el)) - share(a));
const f = x => +x.toFixed(2), need = (se, n) => n * (3.08 * se / 15) ** 2;
const jack = a => { const g = [...new Set(a.map(x => x.block))].map(b => gain(a.filter(x => x.block !== b)));
  const K = g.length, m = g.reduce((s, x) => s + x, 0) / K;
  return Math.sqrt((K - 1) / K * g.reduce((s, x) => s + (x - m) ** 2, 0)); };
const row = a => ({ days: a.length, eligible: a.filter(x => x.el).length, dryShare: f(share(a)), gain: f(gain(a)), se: f(jack(a)), need: f(need(jack(a), a.length)) });
// Second route: two-state Markov chain, dry share p, gain g. gain = (1-p)(a-b), a = P(dry|dry), b = P(dry|wet).
// With p = b/(1-a+b), the delta method uses Var a = a(1-a)/(np), Var b = b(1-b)/(n(1-p)).
const markov = (p, g) => { const a = p + g, b = p * (1 - a) / (1 - p), D = 1 - a + b;
  const v = (1 - b / D ** 2) ** 2 * a * (1 - a) / p + ((1 - a) / D ** 2) ** 2 * b * (1 - b) / (1 - p);
  return f(need(100 * Math.sqrt(v), 1)); };
const days = need(jack(T), T.length);
console.log(JSON.stringify({ days: f(days), ratio: f(days / 182), pooled: row(T),
  winters: [2012, 2013, 2014].map(w => ({ from: w, ...row(T.filter(x => x.w === w)) })),
  markov: [0.3, share(T), 0.55].map(p => ({ p: f(p), need: markov(p, 0.15) })),
  // Approximate 95% range of a variance on 47 degrees of freedom (chi-square 67.82 and 29.96).
  range: [f(days * 47 / 67.82), f(days * 47 / 29.96)], tell20from15: f(days * 9) }));
