// Run from this folder: node analysis.js. Counts are thousands of people.
const rows=require('fs').readFileSync('industries.csv','utf8').trim().split(/\r?\n/).slice(1).map(l=>l.split(','));
const D={},P=console.log,f=(x,n=1)=>x.toFixed(n),pct=x=>f(100*Math.expm1(x))+'%';
for(const[d,i,v]of rows){const t=(d.slice(0,4)-2000)*12+(d.slice(5,7)-1);D[i]??=[];if(t in D[i]||!(+v>0))throw Error('bad row '+d+i);D[i][t]=+v}
for(const k in D)if(Object.keys(D[k]).length!==122)throw Error('gap in '+k);
const seq=(a,b)=>Array.from({length:b-a+1},(_,i)=>a+i),mean=a=>a.reduce((p,q)=>p+q)/a.length;
const se=a=>{const m=mean(a);return Math.sqrt(mean(a.map(x=>(x-m)**2))/(a.length-1))};
const M='Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' '),Y=seq(1,10),C=D.Construction;
P(rows.length,'rows;',Object.keys(D).length,'industries;',C.length,'months; no gaps or duplicates');
P('\nFebruary against geometric mean of the Augusts either side, 2001-2009 (t interval, 8 df)');
const gap=x=>seq(1,9).map(y=>Math.log(x[12*y+1]/Math.sqrt(x[12*y-5]*x[12*y+7])));
const ci=g=>`${pct(mean(g))} [${pct(mean(g)-2.306*se(g))}, ${pct(mean(g)+2.306*se(g))}] positive ${g.filter(x=>x>0).length}/9 range ${pct(Math.min(...g))} to ${pct(Math.max(...g))}`;
for(const k in D)P(k,ci(gap(D[k])));
const ex=seq(1,9).map(y=>C[12*y+1]-(C[12*y-5]+C[12*y+7])/2),E=mean(ex);
P('\nConstruction February excess over adjacent Augusts: mean',f(E,0),'range',Math.min(...ex),Math.max(...ex));
P('Feb > same-year Aug',seq(0,9).filter(y=>C[12*y+1]>C[12*y+7]).length,'/10; Feb > previous Aug',Y.filter(y=>C[12*y+1]>C[12*y-5]).length,'/10');
P('Peak month in July-June years:',seq(1,9).map(y=>{const a=C.slice(12*y-6,12*y+6);return 2000+y+' '+M[(a.indexOf(Math.max(...a))+6)%12]}).join(', '));
const L=C.map(Math.log),S=M.map(()=>[]);
for(let t=6;t<116;t++)S[t%12].push(L[t]-((L[t-6]+L[t+6])/2+11*mean(L.slice(t-5,t+6)))/12);
P('Against centred 12-month trend:',S.map((a,i)=>M[i]+' '+pct(mean(a))).join(', '));
P('Aug 2009',C[115],'; highest Feb 2000-2008',Math.max(...seq(0,8).map(y=>C[12*y+1])),'; Feb 2010',C[121]);
P('\nWorkforce at which the excess is 15 points:',f(E/.15,0));
for(const w of[6000,8000,10000])P('ASSUMED workforce',w,'-> gap in points',f(100*E/w));
const Phi=z=>{let s=z,t=z;for(let i=1;i<300;i++){t*=z*z/(2*i+1);s+=t}return .5+s*Math.exp(-z*z/2)/Math.sqrt(2*Math.PI)};
const power=(a,b,n)=>{const p=(a+b)/2,c=1.96*Math.sqrt(2*p*(1-p)/n),s=Math.sqrt((a*(1-a)+b*(1-b))/n);return Phi((a-b-c)/s)+Phi((b-a-c)/s)};
P('\nTwo-sided 5% test, normal approximation, August 15%');
for(const a of[.3,.25,.2]){let n=20;while(power(a,.15,n)<.8)n++;P('February',a,'power at 400:',f(100*power(a,.15,200),0)+'%','total for 80%:',2*n,'95% half-width',f(196*Math.sqrt((a*(1-a)+.15*.85)/200)))}
let a=.15;while(power(a,.15,200)<.8)a+=.0001;P('Gap detectable with 80% power, points:',f(100*(a-.15)));
