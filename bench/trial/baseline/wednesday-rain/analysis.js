const rows=require('fs').readFileSync('weather.csv','utf8').trim().split(/\r?\n/).slice(1).map(l=>{
  const [city,date,p]=l.split(','),d=new Date(date+'T00:00:00Z');
  return {city,date,p:parseFloat(p),wet:+(p>0),y:d.getUTCFullYear(),m:d.getUTCMonth(),w:d.getUTCDay()};});
const D='Sun Mon Tue Wed Thu Fri Sat'.split(' '),M='Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' '),log=console.log;
const lf=[0];for(let i=1;i<3000;i++)lf[i]=lf[i-1]+Math.log(i);
const C=(n,k)=>lf[n]-lf[k]-lf[n-k],memo=new Map();
function fisher(a,n,K,N){const key=[a,n,K,N].join();if(memo.has(key))return memo.get(key);
  const h=x=>Math.exp(C(K,x)+C(N-K,n-x)-C(N,n));let one=0,two=0;
  for(let x=Math.max(0,n-N+K);x<=Math.min(n,K);x++){if(x>=a)one+=h(x);if(h(x)<=h(a)*(1+1e-9))two+=h(x);}
  memo.set(key,{one,two});return {one,two};}
const wet=r=>r.reduce((s,x)=>s+x.wet,0),pc=r=>`${wet(r)}/${r.length} (${(100*wet(r)/r.length).toFixed(1)}%)`;
function cmp(label,r,f=x=>x.w==3){const a=r.filter(f),p=fisher(wet(a),a.length,wet(r),r.length);
  log(label,pc(a),'vs',pc(r.filter(x=>!f(x))),'Fisher one-sided',p.one.toFixed(4),'two-sided',p.two.toFixed(4));}
const ny=rows.filter(x=>x.city=='New York'),se=rows.filter(x=>x.city=='Seattle'),jul=ny.filter(x=>x.m==6);
for(const r of [ny,se])log(r[0].city,'days',r.length,'distinct',new Set(r.map(x=>x.date)).size,'missing',r.filter(x=>!(x.p>=0)).length);
cmp('July Wed',jul);
D.forEach((d,w)=>{const r=jul.filter(x=>x.w==w);log('July',d,pc(r),'mean mm',(r.reduce((s,x)=>s+x.p,0)/r.length).toFixed(1));});
for(let y=2012;y<2016;y++)cmp('July Wed '+y,jul.filter(x=>x.y==y));
for(const t of [1,5])cmp(`July Wed >=${t} mm`,jul.map(x=>({...x,wet:+(x.p>=t)})));
cmp('June+August Wed',ny.filter(x=>x.m==5||x.m==7));cmp('Non-July Wed',ny.filter(x=>x.m!=6));
cmp('Seattle July Wed',se.filter(x=>x.m==6));
cmp('July Mon-Fri',jul,x=>x.w>0&&x.w<6);cmp('July Thu-Fri',jul,x=>x.w==4||x.w==5);
cmp('Summer Mon-Fri',ny.filter(x=>x.m>4&&x.m<8),x=>x.w>0&&x.w<6);
function scan(r,v){const n=M.map(()=>Array(7).fill(0)),a=M.map(()=>Array(7).fill(0)),sum=z=>z.reduce((s,x)=>s+x);
  r.forEach((x,i)=>{n[x.m][x.w]++;a[x.m][x.w]+=v[i];});
  return M.flatMap((_,m)=>D.map((_,w)=>({m,w,a:a[m][w],n:n[m][w],...fisher(a[m][w],n[m][w],sum(a[m]),sum(n[m]))})));}
for(const r of [ny,se]){const s=scan(r,r.map(x=>x.wet));log(r[0].city,s.length,'cells; two-sided p<0.05:',
  s.filter(c=>c.two<.05).map(c=>`${M[c.m]} ${D[c.w]} ${c.a}/${c.n} p=${c.two.toFixed(4)}`).join('; '));}
const obs=scan(ny,ny.map(x=>x.wet))[6*7+3].one;
let seed=1;const rnd=()=>{seed=seed+0x6D2B79F5|0;let t=Math.imul(seed^seed>>>15,1|seed);t=t+Math.imul(t^t>>>7,61|t)^t;return((t^t>>>14)>>>0)/2**32;};
// Two nulls with no weekday effect; both keep the seasons and the clustering of wet days.
const tr=M.map((_,m)=>[0,1].map(s=>{const r=ny.filter((x,i)=>i&&x.m==m&&ny[i-1].wet==s);return wet(r)/r.length;}));
const blocks=[];ny.forEach(x=>(blocks[(x.y-2012)*12+x.m]??=[]).push(x.wet));
const nulls={Markov(){let s=ny[0].wet;return ny.map(x=>s=+(rnd()<tr[x.m][s]));},
  rotation:()=>blocks.flatMap(b=>{const k=Math.floor(rnd()*b.length);return b.slice(k).concat(b.slice(0,k));})};
const B=10000;
for(const k in nulls){let all=0,j=0;
  for(let b=0;b<B;b++){const s=scan(ny,nulls[k]()).filter(c=>c.one<=obs*(1+1e-9));all+=s.length>0;j+=s.some(c=>c.m==6);}
  log(k,B,'runs; share with as extreme a wet cell: any month',all/B,'July only',j/B);}
// Power: two Julys (9 Wednesdays, 53 other days), independent days, one-sided 0.05.
const bin=(k,n,p)=>Math.exp(C(n,k))*p**k*(1-p)**(n-k),o=jul.filter(x=>x.w!=3),p0=wet(o)/o.length;
for(const p1 of [11/19,p0+.1]){let s=0;for(let a=0;a<=9;a++)for(let b=0;b<=53;b++)if(fisher(a,9,a+b,62).one<.05)s+=bin(a,9,p1)*bin(b,53,p0);
  log('Power, 9 vs 53 days, Wednesday rate',p1.toFixed(2),s.toFixed(2));}
// Uncorrected chi-square (1 df), by integrating the normal tail.
const W=jul.filter(x=>x.w==3),q=wet(jul)/jul.length,z=(wet(W)/W.length-p0)/Math.sqrt(q*(1-q)*(1/W.length+1/o.length));
let tail=0;for(let x=z+5e-5;x<10;x+=1e-4)tail+=1e-4*Math.exp(-x*x/2)/Math.sqrt(2*Math.PI);
log('July Wed uncorrected chi-square p',(2*tail).toFixed(4));
log('Cells expected at p<0.05 by chance, at most about',(84*.05).toFixed(1));
