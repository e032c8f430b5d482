const fs=require('fs'),L=console.log,f=(x,n=2)=>x.toFixed(n),sum=a=>a.reduce((s,x)=>s+x,0);
const q=(a,p)=>{a=[...a].sort((x,y)=>x-y);const k=(a.length-1)*p;return(a[Math.floor(k)]+a[Math.ceil(k)])/2};
let seed=1;const U=()=>(seed=seed*48271%2147483647)/2147483647;
const D=fs.readFileSync('M51_ULX7_lightcurve.qdp','utf8').split('\n').filter(l=>/^\d/.test(l)).map(l=>{const c=l.trim().split(/\s+/);
 return{t:c[0]/86400,r:+c[3],e:(c[4]-c[5])/2,x:+c[12],s:+c[13],id:+c[15].split('=')[1]}});
const M=q(D.map(d=>d.r),.5),B=d=>d.r>M,R=D.filter(d=>d.t>4600);
L('rows',D.length,'span d',f(D.at(-1).t,0),'median',f(M,4),'min Sigma',f(Math.min(...D.map(d=>d.s))),'within 1 error of median',D.filter(d=>Math.abs(d.r-M)<d.e).length);
L('monitoring (after day 4600): rows',R.length,'span',f(R.at(-1).t-R[0].t,0),'median',f(q(R.map(d=>d.r),.5),4),'exposure',f(q(R.map(d=>d.x),.5),0),'bright',R.filter(B).length);
const pmf=(n,k,p)=>{let c=1;for(let i=0;i<k;i++)c*=(n-i)/(i+1);return c*p**k*(1-p)**(n-k)};
const tail=(n,k,p)=>{let s=0;for(;k<=n;k++)s+=pmf(n,k,p);return s};
const root=(g)=>{let a=0,b=1;for(let i=0;i<40;i++){const m=(a+b)/2;g(m)>0?b=m:a=m}return a};
const show=(s,P,b=B)=>{const n=P.length,k=P.filter(p=>b(p[1])).length;L(s,k+'/'+n,f(k/n),'exact 95%',f(root(p=>tail(n,k,p)-.025)),f(root(p=>tail(n,k+1,p)-.975)),'P vs 2/3',f(tail(n,k,2/3),3))};
const all=(A,lo,hi,b=B)=>A.filter(b).flatMap(a=>A.filter(c=>c.t-a.t>=lo&&c.t-a.t<=hi).map(c=>[a,c]));
// One follow-up per trigger: that nearest three days, within one to five.
const one=(A,b=B)=>A.filter(b).map(a=>[a,all(A,1,5,c=>c===a).map(p=>p[1]).sort((x,y)=>Math.abs(x.t-a.t-3)-Math.abs(y.t-a.t-3))[0]]).filter(p=>p[1]);
const P=one(D);show('all pairs 1-5 d',all(D,1,5));show('one per trigger',P);show('after faint',one(D,d=>!B(d)));
show('monitoring',one(R));show('earlier',one(D.filter(d=>d.t<=4600)));
for(const[a,b]of[[2,4],[5,10],[10,15],[15,23],[34,42]])show(`all pairs ${a}-${b} d`,all(D,a,b));
for(const m of[.010,.015]){const b=d=>d.r>m;show('threshold '+m,one(D,b),b)}
const G=[];P.forEach((p,i)=>{if(!i||p[0].t-P[i-1][0].t>15)G.push([]);G.at(-1).push(p)});
const bs=Array.from({length:20000},()=>{const s=G.flatMap(()=>G[Math.floor(U()*G.length)]);return s.filter(p=>B(p[1])).length/s.length});
L('episodes',G.length,'sizes',G.map(g=>g.length).join(),'bootstrap 95%',f(q(bs,.025)),f(q(bs,.975)));
// Absent ObsIDs: interpolate their times and call them faint. A scenario, not data.
const S=R.filter(d=>Math.floor(d.id/1000)==32017),X=[];
S.slice(1).forEach((b,i)=>{const a=S[i];for(let k=a.id+1;k<b.id;k++)X.push({t:a.t+(b.t-a.t)*(k-a.id)/(b.id-a.id),r:0})});
L('absent monitoring IDs',X.length,'of',S.length+X.length,'bright share if faint',f(R.filter(B).length/(R.length+X.length)));
const RX=[...R,...X].sort((a,b)=>a.t-b.t);show('absent=faint, all',one([...D,...X]));show('absent=faint, monitoring',one(RX));
L('bright triggers',D.filter(B).length,'without follow-up',D.filter(B).length-P.length);
// Sinusoid, unweighted; forecasts use only earlier monitoring rows.
function fit(A){let best={e:Infinity};const n=A.length,m=sum(A.map(d=>d.r))/n;for(let p=30;p<=50;p+=.05){
 const w=2*Math.PI/p,c=A.map(d=>Math.cos(w*d.t)),s=A.map(d=>Math.sin(w*d.t)),mc=sum(c)/n,ms=sum(s)/n;let cc=0,ss=0,cs=0,cy=0,sy=0;
 A.forEach((d,i)=>{const u=c[i]-mc,v=s[i]-ms;cc+=u*u;ss+=v*v;cs+=u*v;cy+=u*(d.r-m);sy+=v*(d.r-m)});
 const z=cc*ss-cs*cs,a=(cy*ss-sy*cs)/z,b=(sy*cc-cy*cs)/z,e=-a*cy-b*sy;
 if(e<best.e)best={e,p,at:t=>m+a*(Math.cos(w*t)-mc)+b*(Math.sin(w*t)-ms)}}return best}
L('period',f(fit(R).p,1),'cycles a year',f(365/fit(R).p,1));
const cut=R[0].t+120,E=fit(R.filter(d=>d.t<=cut)),T=R.filter(d=>d.t>cut),go=d=>E.at(d.t)>M;
L('ephemeris frozen after 120 d: period',f(E.p,1),'test span',f(T.at(-1).t-cut,0));
show('ephemeris go',T.filter(go).map(d=>[d,d]));
show(' first 130 d',T.filter(d=>go(d)&&d.t<cut+130).map(d=>[d,d]));show(' later',T.filter(d=>go(d)&&d.t>=cut+130).map(d=>[d,d]));
const H=one(T,()=>true);L('same pairs',H.length,'snapshot right',H.filter(p=>B(p[0])==B(p[1])).length,'ephemeris right',H.filter(p=>go(p[1])==B(p[1])).length);
// Power, assuming independent pairs. Rule: one-sided exact 5% test against 2/3.
const crit=n=>{let k=0;while(tail(n,k,2/3)>.05)k++;return k};
for(const[N,b]of[[45,.5],[45,.42],[90,.5]])for(const p of[2/3,.75,.8,.85,.9]){let w=0,v=0;for(let n=1;n<=N;n++){w+=pmf(N,n,b)*tail(n,crit(n),p);v+=pmf(N,n,b)*tail(n,Math.floor(2*n/3)+1,p)}L('pairs',N,'bright',b,'triggers',f(N*b,1),'true',f(p),'power',f(w),'raw fraction passes',f(v))}
L('22 triggers need',crit(22));show('illustration',Array.from({length:22},(_,i)=>[0,{r:+(i<18)}]));
// Conditional design: 60 screening visits, follow up only bright ones, at most 30.
for(const p of[2/3,.71,.75,.8,.85,.9]){let w=0;for(let n=1;n<=60;n++){const m=Math.min(n,30);w+=pmf(60,n,.5)*tail(m,crit(m),p)}L('conditional design: true',f(p),'power',f(w))}
L('30 triggers need',crit(30),'; 90 x 2 ks =',90*2,'ks; pair spacing',f(365/45,1));
G.forEach(g=>L('episode from day',f(g[0][0].t,0),g.filter(p=>B(p[1])).length+'/'+g.length));
for(const lag of[3,5])L('noise-free cycle, bright half the time: lag',lag,'persistence',f(1-lag/(fit(R).p/2)));
