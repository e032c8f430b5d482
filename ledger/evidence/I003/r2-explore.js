// Exploration, not a test. Uses New York 2012-2013 only.
const R=readInput("evidence/I003/weather.csv").trim().split("\n").filter(l=>/^New York,201[23]-/.test(l)).map(l=>l.split(",")).map(c=>({d:c[1],y:+c[1].slice(0,4),m:+c[1].slice(5,7),p:parseFloat(c[2]),t:parseFloat(c[3]),w:parseFloat(c[5])}));
const mean=a=>a.reduce((s,x)=>s+x,0)/a.length, f=x=>+x.toFixed(3);
function S(a){const n=g=>a.filter(g).length,m=mean(a.map(r=>r.w)),z=a.map(r=>+(r.w>5)),p=mean(z);let c=0;
for(let i=1;i<a.length;i++)if(a[i].y==a[i-1].y)c+=(z[i]-p)*(z[i-1]-p);
return {n:a.length,over5:n(r=>r.w>5),exactly5:n(r=>r.w==5),over4_5:n(r=>r.w>4.5),over5_5:n(r=>r.w>5.5),over4:n(r=>r.w>4),over6:n(r=>r.w>6),mean:f(m),sd:f(Math.sqrt(mean(a.map(r=>(r.w-m)**2)))),lag1:f(c/(a.length*p*(1-p))),windOrWet:n(r=>r.w>5||r.p>=1),hot32:n(r=>r.t>=32)}}
const o={rows:R.length,dates:new Set(R.map(r=>r.d)).size,missing:R.filter(r=>isNaN(r.w)).length,min:Math.min(...R.map(r=>r.w)),max:Math.max(...R.map(r=>r.w)),monthly:[]};
for(let m=1;m<=12;m++)o.monthly.push(f(mean(R.filter(r=>r.m==m).map(r=>+(r.w>5)))));
for(const ys of [[2012],[2013],[2012,2013]])for(const ms of [[2,3],[7,8]])o[ys+" months "+ms]=S(R.filter(r=>ys.includes(r.y)&&ms.includes(r.m)));
console.log(JSON.stringify(o));
