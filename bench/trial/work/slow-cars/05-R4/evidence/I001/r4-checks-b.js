// Exploratory R4 checks; they move no gate.
// owner/b: written from the frozen `how`. Least squares by Gram-Schmidt residuals.
const lines = readInput("evidence/I001/cars.csv").split(/\r?\n/).filter(l => l.trim());
const head = lines[0].split(",");
const cols = ["economy (mpg)", "0-60 mph (s)", "weight (lb)", "year", "power (hp)"].map(c => head.indexOf(c));
const complete = lines.slice(1).map(l => l.split(",")).filter(f => cols.every(c => f[c].trim() !== ""))
  .map(f => ({ name: f[head.indexOf("name")], y: +f[cols[0]], t: +f[cols[1]], w: +f[cols[2]], yr: +f[cols[3]], p: +f[cols[4]] }));
const even = complete.filter(r => r.yr % 2 === 0);
const dot = (a, b) => a.reduce((s, v, i) => s + v * b[i], 0);
const off = (v, q) => { const c = dot(v, q) / dot(q, q); return v.map((u, i) => u - c * q[i]); };
function residual(rows, f, covs) {
  const basis = [];
  for (const c of [() => 1, ...covs]) basis.push(basis.reduce(off, rows.map(c)));
  return basis.reduce(off, rows.map(f));
}
function fit(rows, covs) {
  const x = residual(rows, r => r.t, covs), y = residual(rows, r => r.y, covs);
  const b = dot(x, y) / dot(x, x), S = new Map();
  rows.forEach((r, i) => S.set(r.name, (S.get(r.name) || 0) + x[i] * (y[i] - b * x[i])));
  const s = [...S.values()], G = s.length, n = rows.length, k = covs.length + 2;
  return { b, se: Math.sqrt(G / (G - 1) * (n - 1) / (n - k) * dot(s, s)) / dot(x, x), n, G };
}
const adjust = [r => Math.log(r.w), r => r.yr];
const L=console.log, odd=complete.filter(r=>r.yr%2);
for(const [k,R] of Object.entries({even,odd,complete})){
L(k,fit(R,adjust),'raw',fit(R,[]));
const mean=R.reduce((s,r)=>s+r.y,0)/R.length, A=fit(R.map(r=>({...r,y:Math.log(r.y)*mean})),adjust);L('A',A);
const ys=[...new Set(R.map(r=>r.yr))].slice(1);
L('B',fit(R,[adjust[0],r=>Math.log(r.w)**2,...ys.map(y=>r=>+(r.yr==y))]));
const z=residual(R,r=>Math.log(r.p),adjust),x=residual(R,r=>r.t,adjust),y=residual(R,r=>r.y,adjust),c=dot(z,y)/dot(z,x),S={};
R.forEach((r,i)=>S[r.name]=(S[r.name]||0)+z[i]*(y[i]-c*x[i]));const s=Object.values(S);
L('C',c,Math.sqrt(dot(s,s))/Math.abs(dot(z,x)),'R2',dot(z,x)**2/dot(z,z)/dot(x,x));}
const x=residual(even,r=>r.t,adjust),y=residual(even,r=>r.y,adjust),b=fit(even,adjust).b;
L(even.map((r,i)=>[r.name,r.yr,r.y,r.t,x[i]*(y[i]-b*x[i])/dot(x,x)]).sort((a,b)=>Math.abs(b[4])-Math.abs(a[4])).slice(0,8).join('\n'));
L('nodiesel',fit(even.filter(r=>!/diesel/i.test(r.name)),adjust));
