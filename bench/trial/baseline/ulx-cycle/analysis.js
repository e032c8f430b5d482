const fs=require('fs');
const D=fs.readFileSync('M51_ULX7_lightcurve.qdp','utf8').split('\n').filter(l=>/^\d/.test(l)).map(l=>{
  const c=l.trim().split(/\s+/);return {t:c[0]/86400,y:+c[3],e:(c[4]-c[5])/2,id:c[15].slice(8)}});
let s=1;const U=()=>{s=s+0x6D2B79F5|0;let t=Math.imul(s^s>>>15,1|s);t=t+Math.imul(t^t>>>7,61|t)^t;return((t^t>>>14)>>>0)/2**32};
const G=()=>Math.sqrt(-2*Math.log(1-U()))*Math.cos(2*Math.PI*U());
const sum=a=>a.reduce((x,y)=>x+y,0),mean=a=>sum(a)/a.length,Y=d=>d.map(p=>p.y),F=(x,n=2)=>x.toFixed(n);
const q=(a,p)=>[...a].sort((x,y)=>x-y)[Math.floor(p*a.length)],cut=(a,b)=>D.filter(p=>p.t>=a&&p.t<b);
// Floating-mean sinusoid search, 20-60 d. Unweighted: Poisson errors grow with the rate.
function search(d,n=800){const B=[];
  for(let k=0;k<=n;k++){const f=1/60+k/n/30;let c=d.map(p=>Math.cos(2*Math.PI*f*p.t)),z=d.map(p=>Math.sin(2*Math.PI*f*p.t));
    const mc=mean(c),mz=mean(z);c=c.map(x=>x-mc);z=z.map(x=>x-mz);
    B.push({f,c,z,mc,mz,cc:sum(c.map(x=>x*x)),zz:sum(z.map(x=>x*x)),cz:sum(c.map((x,i)=>x*z[i]))})}
  return y=>{const m=mean(y),v=sum(y.map(x=>(x-m)**2));let r={R:-1};
    for(const o of B){let u=0,w=0;for(let i=0;i<y.length;i++){u+=y[i]*o.c[i];w+=y[i]*o.z[i]}
      const det=o.cc*o.zz-o.cz**2,a=(u*o.zz-w*o.cz)/det,b=(w*o.cc-u*o.cz)/det,R=(a*u+b*w)/v;
      if(R>r.R)r={R,P:1/o.f,A:Math.hypot(a,b),at:t=>m+a*(Math.cos(2*Math.PI*o.f*t)-o.mc)+b*(Math.sin(2*Math.PI*o.f*t)-o.mz)}}
    return r}}
const y=Y(D),C=cut(4600,1e9);
console.log(`N ${D.length}; span ${F(D.at(-1).t-D[0].t,0)} d; max/min ${F(Math.max(...y)/Math.min(...y),1)}; 95th/5th percentile ${F(q(y,.95)/q(y,.05),1)}`);
for(const[n,d]of[['all',D],['early',cut(2100,2300)],['main',C],['main first',cut(4600,4880)],['main second',cut(4880,1e9)]]){
  const S=search(d,n=='all'?5000:2000),r=S(Y(d)),e=d.map(p=>p.y-r.at(p.t)),P=[];
  if(n!='all')for(let k=0;k<500;k++){let j;P.push(S(d.map((p,i)=>{if(i%4==0)j=Math.floor(U()*e.length);return r.at(p.t)+e[j++%e.length]})).P)}
  console.log(`${n}: N ${d.length}, days ${F(d[0].t,0)}-${F(d.at(-1).t,0)}, P ${F(r.P)}, R2 ${F(r.R)}, amplitude ${F(r.A,4)}, cycles ${F((d.at(-1).t-d[0].t)/r.P,1)}`+(P.length?`, 95% block bootstrap (500, blocks of 4) ${F(q(P,.025),1)}-${F(q(P,.975),1)}`:''))}
// Red noise: damped random walks on the real dates, rank-mapped to the observed rates, full search each time.
const S=search(C,200),R=S(Y(C)).R,sorted=Y(C).sort((a,b)=>a-b);
for(const tau of[2,5,10,20,50]){let hit=0,max=0;
  for(let k=0;k<5000;k++){let x=G();const v=C.map((p,i)=>{if(i){const a=Math.exp((C[i-1].t-p.t)/tau);x=a*x+Math.sqrt(1-a*a)*G()}return[x,i]}),z=[];
    v.sort((a,b)=>a[0]-b[0]).forEach((p,i)=>z[p[1]]=sorted[i]);const r=S(z).R;hit+=r>=R;max=Math.max(max,r)}
  console.log(`red noise tau ${tau} d: ${hit}/5000 reach R2 ${F(R)}; largest ${F(max)}`)}
const r=search(cut(4600,4880),2000)(Y(cut(4600,4880))),m=mean(Y(cut(4600,4880)));
for(const[a,b]of[[4880,1e9],[4880,4960],[4960,1e9]]){const d=cut(a,b);
  console.log(`forecast from day ${a}, N ${d.length}: squared error removed against a constant ${F(1-sum(d.map(p=>(p.y-r.at(p.t))**2))/sum(d.map(p=>(p.y-m)**2)))}`)}
const ids=C.filter(p=>p.id.startsWith('00032017')).map(p=>+p.id),n=Math.max(...ids)-Math.min(...ids)+1;
console.log(`main campaign ObsID sequence: ${n-new Set(ids).size} of ${n} numbers absent`);
