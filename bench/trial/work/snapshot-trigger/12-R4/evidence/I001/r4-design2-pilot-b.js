// R4 on design 2: probes of the pilot. Exploratory; no frozen test.
const rows=readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l=>/^\d/.test(l)).map(l=>{const c=l.trim().split(/\s+/);return{t:c[0]/86400,y:+c[3],id:+c[15].split("=")[1]}}).sort((a,b)=>a.t-b.t);
let runs=[];rows.forEach((r,i)=>{if(!i||r.t-rows[i-1].t>60)runs.push([]);runs[runs.length-1].push(r)});
const camps=runs.filter(r=>r.length>=20),C=camps[camps.length-1];
const med=a=>{a=a.slice().sort((x,y)=>x-y);const n=a.length;return(a[n>>1]+a[(n-1)>>1])/2};
const next=(c,r,lo,hi)=>{let f=null;for(const s of c){const d=s.t-r.t;if(d>=lo&&d<=hi&&(!f||Math.abs(d-3)<Math.abs(f.t-r.t-3)))f=s}return f};
function share(cs,lo=1,hi=5){let k=0,n=0,lag=0;const u=new Set;for(const c of cs){const m=med(c.map(r=>r.y));for(const r of c){const f=r.y>m&&next(c,r,lo,hi);if(f){n++;k+=f.y>m;lag+=f.t-r.t;u.add(f)}}}return{k,n,meanLag:+(lag/n).toFixed(2),distinctFollowUps:u.size}}
const out={pilot:share(camps),lag2to4:share(camps,2,4),C:share([C])};
// Lay the requested grid on the pilot, at 30 phases
let K=0,N=0;for(let ph=0;ph<30;ph++)for(const c of camps){const g=[];for(let t=c[0].t-1+ph/10;t<=c[c.length-1].t+1;t+=3){let b=null;for(const r of c)if(Math.abs(r.t-t)<=1&&(!b||Math.abs(r.t-t)<Math.abs(b.t-t)))b=r;g.push(b)}
const m=med(g.filter(Boolean).map(r=>r.y));g.forEach((r,i)=>{if(r&&r.y>m&&g[i+1]){N++;K+=g[i+1].y>m}})}
out.gridShare=K/N;
// Absent ids of C: times interpolated in id
const seq=C.filter(r=>r.id>=32017079&&r.id<=32017159),miss=[];
for(let i=1;i<seq.length;i++){const a=seq[i-1],b=seq[i];for(let j=a.id+1;j<b.id;j++)miss.push({t:a.t+(b.t-a.t)*(j-a.id)/(b.id-a.id),y:0})}
const C2=C.concat(miss).sort((a,b)=>a.t-b.t);
out.absent={count:miss.length,C:share([C2]),pooled:share(camps.slice(0,-1).concat([C2]))};
// Least-squares sinusoid, period 30 to 46 days
function fit(c){let best;for(let P=30;P<=46;P+=.1){const w=2*Math.PI/P,n=c.length;let a=0,b=0,y=0,aa=0,bb=0,ab=0,ay=0,by=0;for(const r of c){const u=Math.cos(w*r.t),v=Math.sin(w*r.t);a+=u;b+=v;y+=r.y;aa+=u*u;bb+=v*v;ab+=u*v;ay+=u*r.y;by+=v*r.y}
aa-=a*a/n;bb-=b*b/n;ab-=a*b/n;ay-=a*y/n;by-=b*y/n;const D=aa*bb-ab*ab,A=(ay*bb-by*ab)/D,B=(by*aa-ay*ab)/D,s=A*ay+B*by;if(!best||s>best.s)best={s,P,f:t=>A*Math.cos(w*t)+B*Math.sin(w*t)}}return best}
const all=fit(C);out.absent.inFaintHalf=miss.filter(r=>all.f(r.t)<0).length;out.periodC=+all.P.toFixed(1);
// Ephemeris fitted on the start of C, frozen, and scored on the rest
out.ephemeris=[76,114,152].map(d=>{const tr=C.filter(r=>r.t<C[0].t+d),te=C.filter(r=>r.t>=C[0].t+d),e=fit(tr),m=med(C.map(r=>r.y)),go=te.filter(r=>e.f(r.t)>0);let k=0,n=0;for(const r of te){const f=r.y>m&&next(C,r,1,5);if(f){n++;k+=f.y>m}}
return{trainDays:d,P:+e.P.toFixed(1),ephemeris:[go.filter(r=>r.y>m).length,go.length],snapshot:[k,n],base:[te.filter(r=>r.y>m).length,te.length]}});
console.log(JSON.stringify(out));
