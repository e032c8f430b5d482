const rows=require('fs').readFileSync('weather.csv','utf8').trim().split(/\r?\n/).slice(1).map(l=>l.split(','));
const D=rows.filter(r=>r[0]=='New York').map(r=>({date:r[1],y:+r[1].slice(0,4),m:+r[1].slice(5,7),p:parseFloat(r[2]),hi:parseFloat(r[3]),lo:parseFloat(r[4]),w:parseFloat(r[5])}));
const Y=[2012,2013,2014,2015],W=[2,3],S=[7,8],f=x=>x.toFixed(1),mean=a=>a.reduce((s,x)=>s+x,0)/a.length;
const sel=(ms,y)=>D.filter(d=>ms.includes(d.m)&&(!y||d.y==y)),pct=(a,t)=>100*a.filter(t).length/a.length,show=(a,t)=>`${a.filter(t).length}/${a.length} (${f(pct(a,t))}%)`;
console.log('days',D.length,'unique',new Set(D.map(d=>d.date)).size,'missing',D.filter(d=>[d.p,d.hi,d.lo,d.w].some(isNaN)).length,'wind range',Math.min(...D.map(d=>d.w)),Math.max(...D.map(d=>d.w)));
const wind=d=>d.w>5;
function compare(name,t){
 const g=Y.map(y=>pct(sel(W,y),t)-pct(sel(S,y),t)),m=mean(g),s=Math.sqrt(g.reduce((a,x)=>a+(x-m)**2,0)/3),ci=3.182*s/2,pi=3.182*s*Math.sqrt(1.25);
 console.log(`${name}: Feb-Mar ${show(sel(W),t)}, Jul-Aug ${show(sel(S),t)}, pooled gap ${f(pct(sel(W),t)-pct(sel(S),t))}\n  yearly ${g.map(f).join(', ')}; mean ${f(m)}, SD ${f(s)}, 95% CI ${f(m-ci)} to ${f(m+ci)}, 95% prediction ${f(m-pi)} to ${f(m+pi)}`);
}
compare('wind>5',wind);
for(const y of Y)console.log(y,show(sel(W,y),wind),show(sel(S,y),wind));
for(const c of [4,4.5,5.5,6,7])compare('wind>'+c,d=>d.w>c);
compare('wind>=5',d=>d.w>=5);
compare('any precipitation',d=>d.p>0);
compare('wind or any precipitation',d=>wind(d)||d.p>0);
compare('wind or precipitation>=1',d=>wind(d)||d.p>=1);
compare('wind, precipitation or max>=35',d=>wind(d)||d.p>0||d.hi>=35);
compare('wind, precipitation or max>=32',d=>wind(d)||d.p>0||d.hi>=32);
for(let m=1;m<=12;m++)console.log('month',m,show(sel([m]),wind));
for(const [n,ms] of [['Feb-Mar',W],['Jul-Aug',S]]){let a=[],b=[];for(const y of Y){const s=sel(ms,y);s.slice(1).forEach((d,i)=>(wind(s[i])?a:b).push(d))}console.log(n,'windy after windy',show(a,wind),'after calm',show(b,wind))}
// Planning figures: years are treated as independent, with normally distributed gaps.
const g=Y.map(y=>pct(sel(W,y),wind)-pct(sel(S,y),wind)),m=mean(g),s=Math.sqrt(g.reduce((a,x)=>a+(x-m)**2,0)/3);
const tail3=t=>0.5-(Math.atan(t/Math.sqrt(3))+Math.sqrt(3)*t/(3+t*t))/Math.PI;
console.log('one-sided p, mean gap <= 25:',tail3((m-25)/(s/2)).toFixed(3));
console.log('chance a new year has a gap under 25 (%):',f(100*tail3((m-25)/(s*Math.sqrt(1.25)))));
for(const [n,t] of [[4,3.182],[5,2.776],[20,2.093]])console.log('95% half-width at the same SD, years',n,f(t*s/Math.sqrt(n)));
console.log('days within wind limit per season:',[W,S].map(ms=>f(sel(ms).filter(d=>!wind(d)).length/4)).join(', '));
