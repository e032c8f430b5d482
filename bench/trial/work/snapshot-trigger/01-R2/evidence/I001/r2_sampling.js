// Sampling and one-point statistics only: no rate is compared with a later rate.
const R=readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l=>/^\d/.test(l)).map(l=>l.trim().split(/\s+/).map(Number));
const t=R.map(r=>r[0]/86400),q=a=>{a=[...a].sort((x,y)=>x-y);return [0,.1,.25,.5,.75,.9,1].map(p=>a[Math.round(p*(a.length-1))])};
const mean=a=>a.reduce((x,y)=>x+y)/a.length,S=[];
t.forEach((x,i)=>{if(!i||x-t[i-1]>60)S.push([]);S[S.length-1].push(i)});
const pairs=(I,a,b)=>{let n=0,s=new Set;for(const i of I)for(const j of I)if(t[j]-t[i]>=a&&t[j]-t[i]<=b){n++;s.add(i)}return {pairs:n,starts:s.size}};
const d=I=>{const y=I.map(i=>R[i][3]),m=mean(y);return {n:I.length,from:t[I[0]],to:t[I[I.length-1]],rate:q(y),noiseShare:mean(I.map(i=>((R[i][4]-R[i][5])/2)**2))/mean(y.map(v=>(v-m)**2)),lag1to5:pairs(I,1,5),lag2to4:pairs(I,2,4),lag15to23:pairs(I,15,23),lag34to42:pairs(I,34,42)}};
console.log(JSON.stringify({all:d(t.map((_,i)=>i)),segments:S.map(d),exposure:q(R.map(r=>r[12])),counts:q(R.map(r=>r[10])),snr:q(R.map(r=>r[14])),halfWidth:q(R.map(r=>r[1]))}));
