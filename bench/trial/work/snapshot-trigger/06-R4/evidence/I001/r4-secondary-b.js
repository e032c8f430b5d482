// owner/b, R4. Written from the frozen `how` alone.
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split(/\r?\n/)
  .filter(l => /^[0-9]/.test(l)).map(l => l.trim().split(/\s+/))
  .map(f => ({ day: Number(f[0]) / 86400, rate: Number(f[3]) })).sort((a, b) => a.day - b.day);
const runs = [];
rows.forEach((r, i) => { if (!i || r.day - rows[i - 1].day > 60) runs.push([]); runs[runs.length - 1].push(r); });
const camps = runs.filter(c => c.length >= 20);
function median(v) { const s = v.slice().sort((a, b) => a - b), n = s.length; return (s[(n - 1) >> 1] + s[n >> 1]) / 2; }
const labels = camps.map(c => { const m = median(c.map(r => r.rate)); return c.map(r => r.rate > m); });
function links(lo, hi, aim) {
  return camps.map(c => c.map(r => {
    let best = -1, miss = Infinity;
    c.forEach((s, j) => { const d = s.day - r.day; if (d >= lo && d <= hi && Math.abs(d - aim) < miss) { best = j; miss = Math.abs(d - aim); } });
    return best;
  }));
}
function share(lab, link) {
  let n = 0, k = 0;
  lab.forEach((b, c) => { for (let i = 0; i < b.length; i++) if (b[i] && link[c][i] >= 0) { n++; if (b[link[c][i]]) k++; } });
  return { p: k / n, k, n };
}
const near = links(1, 5, 3), obs = share(labels, near);
function tail(n,m,p){let s=0;for(let k=m;k<=n;k++){let c=1;for(let i=1;i<=k;i++)c=c*(n-k+i)/i;s+=c*p**k*(1-p)**(n-k)}return s}
const o={per:camps.map((c,i)=>share([labels[i]],[near[i]]))};
o.past=camps.map((c,ci)=>{let n=0,k=0;c.forEach((r,i)=>{if(i<10||near[ci][i]<0)return;const m=median(c.slice(0,i).map(x=>x.rate));if(r.rate>m){n++;if(c[near[ci][i]].rate>m)k++}});return [k,n]});
o.t=[.5,2/3,.75,obs.p].map(p=>[p,tail(22,15,p),tail(22,16,p),tail(22,19,p)]);
const bl={};camps.forEach((c,ci)=>c.forEach((r,i)=>{if(labels[ci][i]&&near[ci][i]>=0){const key=ci+":"+Math.floor((r.day-c[0].day)/38);bl[key]=bl[key]||[0,0];bl[key][1]++;if(labels[ci][near[ci][i]])bl[key][0]++}}));
const B=Object.values(bl),ps=[];for(let t=0;t<10000;t++){let k=0,n=0;for(const _ of B){const b=B[Math.floor(Math.random()*B.length)];k+=b[0];n+=b[1]}ps.push(k/n)}ps.sort((a,b)=>a-b);o.block=[B.length,ps[499],ps[9499]];
o.avg=[15,16].map(m=>ps.filter((_,i)=>i%20==10).reduce((a,p)=>a+tail(22,m,p),0)/500);
const raw=readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l=>/^\d/.test(l)).map(l=>l.trim().split(/\s+/));
o.art=[7,9,12].map(col=>[1,0].map(up=>{let k=0,n=0;camps.forEach((c,ci)=>{const v=c.map(r=>+raw.find(f=>f[0]/86400==r.day)[col]),m=median(v);v.forEach((x,i)=>{if((x>m)==up&&near[ci][i]>=0){n++;if(labels[ci][near[ci][i]])k++}})});return k/n}));
// Rows: triggers, successes to beat 1/2 at 5%, power of that, power of that AND an estimate over 2/3.
o.size=[22,30,37,40,45,60,90,120,150].map(n=>{let m=0;while(tail(n,m,.5)>.05)m++;return [n,m,tail(n,m,obs.p),tail(n,Math.max(m,Math.floor(2*n/3)+1),obs.p)]});
o.missingAsFailures=obs.k/(obs.n+13);
console.log(JSON.stringify(o));
