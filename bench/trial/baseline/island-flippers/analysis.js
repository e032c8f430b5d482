const rows=require('fs').readFileSync('penguins.csv','utf8').trim().split(/\r?\n/).slice(1).map(l=>l.split(','));
const all=rows.filter(r=>r[0]=='Adelie'), A=all.filter(r=>isFinite(+r[4]));
const get=(i,s)=>A.filter(r=>r[1]==i&&(!s||r[6]==s)).map(r=>+r[4]);
const sum=x=>x.reduce((a,b)=>a+b,0), mean=x=>sum(x)/x.length, ss=x=>{const m=mean(x);return sum(x.map(v=>(v-m)**2))};
const f=(x,k=2)=>x.toFixed(k), pc=x=>f(100*x,0)+'%', log=console.log;
const simp=(g,a,b,n=600)=>{const h=(b-a)/n;let s=g(a)+g(b);for(let i=1;i<n;i++)s+=g(a+i*h)*(i%2?4:2);return s*h/3};
const Phi=z=>z>8?1:z<-8?0:.5+simp(x=>Math.exp(-x*x/2),0,z,60)/Math.sqrt(2*Math.PI);
// Noncentral t CDF: integrate over the distribution of s/sigma.
function cdf(t,df,nc=0){const w=u=>u<=0?0:Math.exp((df-1)*Math.log(u)-df*(u*u-1)/2),r=7/Math.sqrt(df),a=Math.max(0,1-r);
 return simp(u=>w(u)*Phi(t*u-nc),a,1+r)/simp(w,a,1+r)}
const root=(g,a,b)=>{for(let i=0;i<30;i++){const m=(a+b)/2;g(m)>0?b=m:a=m}return(a+b)/2};
const memo={}, crit=df=>memo[df]??=root(t=>cdf(t,df)-.975,1,6);
const power=(d,s,n,k=2)=>{const df=2*n-k,c=crit(df),nc=d/s/Math.sqrt(2/n);return 1-cdf(c,df,nc)+cdf(-c,df,nc)};
const need=(d,s,k)=>{let n=10;while(power(d,s,n,k)<.8)n++;return n};
function show(l,d,se,df){const h=crit(df)*se;log(`${l}: ${f(d)} mm, 95% CI ${f(d-h)} to ${f(d+h)}, p=${f(2*(1-cdf(Math.abs(d/se),df)),3)}`)}
function cmp(l,x,y){const df=x.length+y.length-2,s=Math.sqrt((ss(x)+ss(y))/df),d=mean(x)-mean(y),se=s*Math.sqrt(1/x.length+1/y.length);show(l,d,se,df);return{d,s,se}}
log('Adelie rows',all.length,'measured',A.length);
const I=['Torgersen','Biscoe','Dream'];
for(const i of I){const x=get(i);log(i,'n',x.length,'mean',f(mean(x)),'SD',f(Math.sqrt(ss(x)/(x.length-1))),'F',get(i,'FEMALE').length,'M',get(i,'MALE').length)}
const R=cmp('Torgersen-Biscoe',get(I[0]),get(I[1]));cmp('Torgersen-Dream',get(I[0]),get(I[2]));cmp('Dream-Biscoe',get(I[2]),get(I[1]));
log('pooled SD',f(R.s),'difference as % of Biscoe mean',f(100*R.d/mean(get(I[1])),1));
let W=0,D=0,S=0,N=0;
for(const s of['FEMALE','MALE']){const x=get(I[0],s),y=get(I[1],s),w=1/(1/x.length+1/y.length),c=cmp(s,x,y);W+=w;D+=w*c.d;S+=ss(x)+ss(y)+w*c.d**2;N+=x.length+y.length}
const da=D/W,sa=Math.sqrt((S-W*da*da)/(N-3));show('sex-adjusted, n='+N,da,sa/Math.sqrt(W),N-3);log('residual SD',f(sa));
for(const[l,d,s,k]of[['plain',R.d,R.s,2],['sex-adjusted, original effect',R.d,sa,3],['sex-adjusted, adjusted effect',da,sa,3]]){
 const m=need(d,s,k);log(l,'| for 80% power:',m,'per island,',2*m,'in all');
 for(const n of[15,20]){const h=crit(2*n-k)*s*Math.sqrt(2/n);log(`  n=${n}: power ${pc(power(d,s,n,k))}, CI half-width ${f(h,1)}, detectable at 80% ${f(root(x=>power(x,s,n,k)-.8,0,15),1)}`)}}
// Pooling old and new data (inverse variance, normal approximation).
log('pooled old + 40 new, CI half-width',f(1.96/Math.sqrt(1/R.se**2+10/R.s**2),1));
