// Panel's recomputation of the draft's gains, and the bookings the rule arm would have made.
const R=readInput("evidence/I001/weather.csv").trim().split(/\r?\n/).map(l=>l.split(","));
const h=R.shift(),c=n=>h.indexOf(n);
const D=R.filter(r=>r[c("location")]=="Seattle").map(r=>({d:r[c("date")],dry:+r[c("precipitation")]===0})).sort((a,b)=>a.d<b.d?-1:1);
const share=a=>a.filter(x=>x.dry).length/a.length;
const gain=T=>100*(share(T.filter(x=>x.e))-share(T));
function run(from,to,lag,t){
  const T=[];
  D.forEach((x,i)=>{const m=+x.d.slice(5,7);if(i>=lag&&x.d>=from&&x.d<=to&&(m<4||m>9))T.push({d:x.d,dry:x.dry,e:D[i-lag].dry,b:x.d.slice(0,7)+(+x.d.slice(8,10)>15)});});
  const G=[...new Set(T.map(x=>x.b))].map(b=>gain(T.filter(x=>x.b!=b))),K=G.length,m=G.reduce((a,b)=>a+b)/K;
  const se=Math.sqrt((K-1)/K*G.reduce((a,g)=>a+(g-m)**2,0)),g=gain(T),E=T.filter(x=>x.e),A=E.slice(0,60);
  const o={n:T.length,dry:T.filter(x=>x.dry).length,eligible:E.length,dryEligible:E.filter(x=>x.dry).length,gain:g,low:g-t*se,high:g+t*se};
  if(K==12){o.ruleArmDry=A.filter(x=>x.dry).length;o.filled=A[A.length-1].d;o.expectedSharedDates=A.length*60/T.length;}
  return o;
}
const out={pilot:run("2014","2016",1,2.069),lag2:run("2014","2016",2,2.069)};
for(const y of [2012,2013,2014])out[y]=run(y+"-10-01",(y+1)+"-03-31",1,2.201);
console.log(JSON.stringify(out));
