// Second panel: recomputes the draft's numbers. Take-up and pool rates are the draft's assumptions.
const L=readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).map(l=>l.split(","));
const h=L.shift(),U={};
for(const r of L)U[r[h.indexOf("industry")]+r[h.indexOf("date")].slice(0,7)]=+r[h.indexOf("unemployed")];
const R=(y,i="Construction")=>U[i+y+"-02"]/Math.sqrt(U[i+(y-1)+"-08"]*U[i+y+"-08"]);
const Y=[2005,2006,2007,2008,2009],gm=i=>Math.exp(Y.reduce((s,y)=>s+Math.log(R(y,i)),0)/5);
const P=z=>{const t=1/(1+.2316419*Math.abs(z)),q=Math.exp(-z*z/2)/Math.sqrt(2*Math.PI)*t*(.31938153+t*(-.356563782+t*(1.781477937+t*(-1.821255978+t*1.330274429))));return z>0?1-q:q};
const G=gm(),W=Math.min(...Y.map(y=>R(y))),k=(W-1)/(G-1),d=.05*k,n=3500/1.2,a=.15;
const sd=g=>Math.sqrt(a*(1-a)+(a+g)*(1-a-g)),s0=g=>Math.sqrt(2*(a+g/2)*(1-a-g/2));
const power=g=>P((g*Math.sqrt(n)-1.96*s0(g))/sd(g));
const verdict=g=>{const s=sd(g)/Math.sqrt(n),w=1.96*s,ref=P((d-w-g)/s),worth=1-P((.05+w-g)/s),inc=P((w-g)/s)-ref;return{refuted:ref,inconclusive:inc,prefer:1-ref-worth-inc,worthwhile:worth}};
const gap=(u,rise)=>rise*(.5-(a-.5*u)/(1-u));
const survey=(u,r)=>{const f=u*r,s=Math.sqrt(1.2*(u*(1-u)+f*(1-f))/1000),stop=P((.05-f+u)/s),go=1-P((.12-f+u)/s);return{rise:f-u,half:1.96*s,stop,between:1-stop-go,go}};
const u5=(()=>{let l=0,r=.3;for(let i=0;i<50;i++){const m=(l+r)/2;gap(m,m*(G-1))<.05?l=m:r=m}return l})();
const guess=gap(.08,.08*(G-1)),years={};
for(let y=2001;y<=2009;y++)years[y]={R:R(y),sameYear:U["Construction"+y+"-02"]/U["Construction"+y+"-08"],ifR:survey(u5,R(y)),ifSameYear:survey(u5,U["Construction"+y+"-02"]/U["Construction"+y+"-08"])};
// The same pool, with its shares following the counts: an ordinary winter's excess is a rise of u5 * (G - 1).
const C=(y,m)=>U["Construction"+y+"-"+m],X=Y.reduce((s,y)=>s+C(y,"02")-Math.sqrt(C(y-1,"08")*C(y,"08")),0)/5,byCount={};
for(const y of Y)byCount[y]=survey(C(y,"08")*u5*(G-1)/X,C(y,"02")/C(y,"08"));
console.log(JSON.stringify({G,W,d,specificity:G/Math.max(gm("Finance"),gm("Manufacturing")),needed:2.4*((1.96*s0(d)+.8416*sd(d))/d)**2,weakPower:power(d),guess,guessPower:[power(guess),power(guess*k)],verdicts:{none:verdict(0),guess:verdict(guess),five:verdict(.05)},u5,survey:{guess:survey(.08,G),worthwhile:survey(u5,G),weak:survey(u5,W)},years,byCount},(_,v)=>typeof v=="number"?+v.toFixed(4):v));
