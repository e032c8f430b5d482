// Exploration, not a test. Fits odd model years only; even years are only counted.
const all = readInput("evidence/I003/cars.csv").trim().split(/\r?\n/).slice(1).map(l => {
  const c = l.split(","); if (c.length !== 8) throw new Error(l);
  const v = c.map(x => x === "" ? NaN : +x);
  return {name:c[0], mpg:v[1], hp:v[4], wt:v[5], t:v[6], yr:v[7]};
});
const ok = all.filter(r => [r.mpg,r.hp,r.wt,r.t,r.yr].every(Number.isFinite));
const odd = ok.filter(r => r.yr % 2), even = ok.filter(r => !(r.yr % 2));
const dot = (a,b) => a.reduce((s,x,i) => s + x*b[i], 0), rd = x => +x.toFixed(4);
function fit(y, x, zs) { // OLS slope on x given zs, with an HC1 standard error
  const B = [], res = v => B.reduce((u,b) => { const k = dot(u,b)/dot(b,b); return u.map((w,i) => w-k*b[i]); }, v);
  for (const z of [() => 1, ...zs]) B.push(res(odd.map(z)));
  const X = res(odd.map(x)), Y = res(odd.map(y)), xx = dot(X,X), b = dot(X,Y)/xx, n = odd.length;
  const s = X.map((w,i) => w*(Y[i]-b*w));
  return {b:rd(b), se:rd(Math.sqrt(dot(s,s)*n/(n-B.length-1))/xx), sd_x:rd(Math.sqrt(xx/n))};
}
const m=r=>r.mpg, lm=r=>Math.log(r.mpg), t=r=>r.t, w=r=>r.wt, lw=r=>Math.log(r.wt), y=r=>r.yr, lh=r=>Math.log(r.hp);
const names = new Set(odd.map(r => r.name));
console.log(JSON.stringify({rows:all.length, complete:ok.length, odd:odd.length, even:even.length,
  even_with_name_in_odd:even.filter(r => names.has(r.name)).length,
  mean_mpg:rd(odd.reduce((s,r) => s+r.mpg,0)/odd.length),
  raw:fit(m,t,[]), year:fit(m,t,[y]), logweight:fit(m,t,[lw]), weight_year:fit(m,t,[w,y]),
  logweight_year:fit(m,t,[lw,y]), plus_logpower:fit(m,t,[lw,y,lh]),
  logmpg_logweight_year:fit(lm,t,[lw,y]), weight_on_time:fit(w,t,[]), year_on_time:fit(y,t,[]),
  time_on_logpower:fit(t,lh,[lw,y])}, null, 1));
