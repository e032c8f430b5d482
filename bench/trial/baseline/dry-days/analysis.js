const rows=require('fs').readFileSync('weather.csv','utf8').trim().split(/\r?\n/).slice(1).map(l=>l.split(','))
  .filter(r=>r[0]=='Seattle').map(r=>({date:r[1],y:+r[1].slice(0,4),m:+r[1].slice(5,7),p:parseFloat(r[2]),wind:+r[5],label:r[6]}));
const pc=x=>(100*x).toFixed(1), sum=a=>a.reduce((s,x)=>s+x,0), log=console.log;
log('Seattle days',rows.length,'gaps',rows.filter((r,i)=>i&&Date.parse(r.date)-Date.parse(rows[i-1].date)!=864e5).length,'bad values',rows.filter(r=>!(r.p>=0)).length);
// A pair is a flight day in October-March and the day before it.
const pairs=(dry,lag=1)=>rows.flatMap((r,i)=>i>=lag&&(r.m>=10||r.m<=3)?[{a:+dry(rows[i-lag]),b:+dry(r),w:r.y-(r.m<=3),m:r.m,ym:r.date.slice(0,7)}]:[]);
const st=P=>{const D=P.filter(x=>x.a),dry=sum(P.map(x=>x.b)),k=sum(D.map(x=>x.b));return{n:P.length,dry,e:D.length,k,p0:dry/P.length,p1:k/D.length,g:k/D.length-dry/P.length}};
const show=(t,P)=>{const s=st(P);log(t,`any day ${s.dry}/${s.n}=${pc(s.p0)}; after dry ${s.k}/${s.e}=${pc(s.p1)}; after wet ${pc((s.dry-s.k)/(s.n-s.e))}; gain ${pc(s.g)}`)};
const dry=r=>r.p==0,P=pairs(dry);show('ALL',P);
for(const w of new Set(P.map(x=>x.w)))show('winter starting '+w,P.filter(x=>x.w==w));
for(const m of[10,11,12,1,2,3])show('month '+m,P.filter(x=>x.m==m));
show('two-day lead',pairs(dry,2));show('three-day lead',pairs(dry,3));
show('dry = under 1 mm',pairs(r=>r.p<1));
show('dry = 0 mm, no wet label',pairs(r=>r.p==0&&!/rain|drizzle|snow/.test(r.label)));
let seed=1;const rnd=()=>{seed=seed+0x6D2B79F5|0;let t=Math.imul(seed^seed>>>15,1|seed);t=t+Math.imul(t^t>>>7,61|t)^t;return((t^t>>>14)>>>0)/2**32};
const boot=(t,Q)=>{const B=[...new Set(Q.map(x=>x.ym))].map(k=>Q.filter(x=>x.ym==k)),g=[];
for(let i=0;i<10000;i++)g.push(st(B.flatMap(()=>B[Math.floor(rnd()*B.length)])).g);g.sort((a,b)=>a-b);
log(t,B.length,'month blocks, 10000 resamples, 95% interval',pc(g[250]),pc(g[9749]));};
boot('gain',P);boot('two-day gain',pairs(dry,2));
const S=st(P);
log('gain against lots from same month and year',pc(S.p1-sum(P.filter(x=>x.a).map(x=>st(P.filter(y=>y.ym==x.ym)).p0))/S.e));
log('per 182 days: rule bookings, flown, lost',...[S.e,S.k,S.e-S.k].map(x=>(182*x/S.n).toFixed(1)),'dry days',(182*S.p0).toFixed(1),'share of dry days forgone',pc(1-S.k/S.dry));
log('lost per completed flight: lot',(1/S.p0-1).toFixed(2),'rule',(1/S.p1-1).toFixed(2));
let run=0,max=0;P.forEach((x,i)=>{if(i&&x.w!=P[i-1].w)run=0;run=x.a?0:run+1;max=Math.max(max,run)});log('longest run with no rule booking',max);
// Proposed trial: first-order chain, 182 days; 60 rule days and 60 lot days, which may coincide.
const se=Math.sqrt((S.p0*(1-S.p0)+S.p1*(1-S.p1))/60);log('60 v 60 independent 95% half-width',pc(1.96*se));
const q=(S.dry-S.k)/(S.n-S.e),pick=a=>{a=[...a];for(let i=0;i<60;i++){const j=i+Math.floor(rnd()*(a.length-i));[a[i],a[j]]=[a[j],a[i]]}return sum(a.slice(0,60))/60};
let short=0,n=0,z=0,f=0;
for(let i=0;i<20000;i++){let a=+(rnd()<S.p0);const A=[],E=[];for(let d=0;d<182;d++){const b=+(rnd()<(a?S.p1:q));A.push(b);if(a)E.push(b);a=b}
if(E.length<60){short++;continue}const x=pick(E),y=pick(A),lo=x-y-1.96*Math.sqrt((x*(1-x)+y*(1-y))/60);n++;z+=lo>0;f+=lo>.15}
log('20000 winters: under 60 rule days',pc(short/20000),'; of the rest, lower bound >0',pc(z/n),'>15',pc(f/n));
// Replay scoring every day: simulated precision of the gain.
for(const W of[1,10]){const g=[];for(let i=0;i<5000;i++){const Q=[];for(let w=0;w<W;w++){let a=+(rnd()<S.p0);for(let d=0;d<182;d++){const b=+(rnd()<(a?S.p1:q));Q.push({a,b});a=b}}g.push(st(Q).g)}
const m=sum(g)/g.length,h=1.96*Math.sqrt(sum(g.map(x=>(x-m)**2))/g.length);log('replay of',W,'winters: 95% half-width',pc(h))}
