const rows=require('fs').readFileSync('cars.csv','utf8').trim().split(/\r?\n/).slice(1).map(l=>{
  const c=l.split(','),o={name:c[0]};
  ['mpg','cyl','disp','hp','wt','acc','yr'].forEach((k,i)=>o[k]=c[i+1]===''?NaN:+c[i+1]);
  for(const k of ['mpg','hp','wt','acc'])o['l'+k]=Math.log(o[k]);
  o.make=o.name.split(' ')[0];return o;});
const sum=a=>a.reduce((s,x)=>s+x,0),mean=a=>sum(a)/a.length,dot=(a,b)=>sum(a.map((x,i)=>x*b[i])),f=x=>x.toFixed(4);
const have=ks=>rows.filter(r=>ks.every(k=>Number.isFinite(r[k])));
// OLS coefficient of x by partialling out; HC1 robust 95% interval. 'YEAR' = model-year dummies.
function fit(y,x,ctl,filter=()=>true){
  const ks=ctl.filter(k=>k!=='YEAR'),d=have([y,x,...ks]).filter(filter),col=k=>d.map(r=>r[k]),Q=[];
  const Z=[d.map(()=>1),...ks.map(col)];
  if(ctl.includes('YEAR'))for(const t of [...new Set(col('yr'))].slice(1))Z.push(d.map(r=>+(r.yr===t)));
  const res=v=>Q.reduce((u,q)=>{const p=dot(u,q);return u.map((a,i)=>a-p*q[i]);},v);
  for(const z of Z){const u=res(z),s=Math.sqrt(dot(u,u));Q.push(u.map(a=>a/s));}
  const X=res(col(x)),Y=res(col(y)),S=dot(X,X),b=dot(X,Y)/S,n=d.length,e=Y.map((a,i)=>a-b*X[i]);
  const se=Math.sqrt(sum(e.map((a,i)=>(a*X[i])**2))*n/(n-Z.length-1))/S,lo=b-1.96*se,hi=b+1.96*se;
  console.log(`${y} ~ ${x} | ${ctl.join(' ')}: n=${n} b=${f(b)} [${f(lo)}, ${f(hi)}] partial r=${f(dot(X,Y)/Math.sqrt(S*dot(Y,Y)))}`+
    (y==='mpg'&&x==='acc'?`; 3 s: ${f(3*b)} [${f(3*lo)}, ${f(3*hi)}]`:'')+
    (y==='lmpg'&&x==='acc'?`; 3 s, %: ${[b,lo,hi].map(v=>f(100*Math.expm1(3*v))).join(' ')}`:''));
}
console.log('rows',rows.length,'missing mpg',rows.length-have(['mpg']).length,'missing hp',rows.length-have(['hp']).length,'mean mpg',f(mean(have(['mpg']).map(r=>r.mpg))));
for(const c of [[],['wt'],['wt','YEAR'],['wt','YEAR','hp'],['wt','YEAR','hp','disp','cyl']])fit('mpg','acc',c);
for(const c of [['lwt','YEAR'],['lwt','YEAR','lhp']])fit('lmpg','acc',c);
fit('wt','acc',[]);fit('hp','acc',[]);fit('mpg','wt',[]);fit('lmpg','lhp',['lwt','YEAR']);
const diesel=r=>/diesel/i.test(r.name);
console.log('Without cars named diesel:',rows.filter(diesel).length);
fit('mpg','acc',['wt','YEAR'],r=>!diesel(r));fit('lmpg','acc',['lwt','YEAR'],r=>!diesel(r));
// Paired t test, 20 cars: t(.975,19)=2.093, t(.80,19)=0.861. The SDs are assumptions.
for(const sd of [0.5,1,2])console.log(`assumed SD ${sd} mpg: detectable ${f((2.093+0.861)*sd/Math.sqrt(20))}, CI half-width ${f(2.093*sd/Math.sqrt(20))}`);
