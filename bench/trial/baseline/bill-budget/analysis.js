// Run from this folder: node analysis.js
const all=require('fs').readFileSync('penguins.csv','utf8').trim().split(/\r?\n/).slice(1).map(l=>{
  const c=l.split(',');return {sp:c[0],island:c[1],L:+c[2],D:+c[3],F:+c[4],M:+c[5],sex:c[6]};});
const birds=all.filter(r=>r.L>0&&r.D>0), sexed=birds.filter(r=>['MALE','FEMALE'].includes(r.sex));
const sum=a=>a.reduce((s,x)=>s+x,0), mean=a=>sum(a)/a.length, dot=(a,b)=>sum(a.map((x,i)=>x*b[i]));
const f=(x,d=2)=>x.toFixed(d), is=(k,v)=>r=>+(r[k]===v);
// 97.5% point of Student's t (Cornish-Fisher expansion)
const z=1.959964, t=n=>z+(z**3+z)/(4*n)+(5*z**5+16*z**3+3*z)/(96*n*n);
// Least-squares slope of depth on length, after projecting out the covariates
function fit(name,rows,cov=[]){
  const Q=[], res=v=>Q.reduce((u,q)=>{const b=dot(u,q);return u.map((x,i)=>x-b*q[i]);},v);
  for(const g of [()=>1,...cov]){const u=res(rows.map(g)),n=Math.sqrt(dot(u,u));Q.push(u.map(x=>x/n));}
  const x=res(rows.map(r=>r.L)),y=res(rows.map(r=>r.D)),xx=dot(x,x),b=dot(x,y)/xx,df=rows.length-Q.length-1;
  const h=t(df)*Math.sqrt((dot(y,y)-b*b*xx)/df/xx);
  console.log(`${name}: n=${rows.length}, ${f(10*b)} (${f(10*(b-h))} to ${f(10*(b+h))})`);
}
console.log(`Rows ${all.length}; measured ${birds.length}; measured and sexed ${sexed.length}`);
console.log('Slopes: mm depth per 10 mm length (95% interval)');
const S=[is('sp','Chinstrap'),is('sp','Gentoo')],male=is('sex','MALE'),size=[r=>r.M,r=>r.F];
fit('Pooled',birds);fit('Given species',birds,S);
fit('Given species, sex',sexed,[...S,male]);fit('Given species, sex, size',sexed,[...S,male,...size]);
for(const s of ['Adelie','Chinstrap','Gentoo']){
  const a=birds.filter(is('sp',s)),b=sexed.filter(is('sp',s));
  console.log(`\n${s} mean length ${f(mean(a.map(r=>r.L)),1)}, depth ${f(mean(a.map(r=>r.D)),1)}`);
  fit(s,a);for(const x of ['FEMALE','MALE'])fit(`${s} ${x}`,b.filter(is('sex',x)));
  fit(s+' given sex',b,[male]);fit(s+' given sex, size',b,[male,...size]);
  if(s==='Adelie')fit(s+' given sex, size, island',b,[male,...size,is('island','Dream'),is('island','Biscoe')]);
}
console.log(`\nCorrelation detectable with 150 independent chicks (80% power, two-sided 5%): ${f(Math.tanh((z+0.841621)/Math.sqrt(147)))}`);
