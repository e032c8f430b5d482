// R4 on design 2: the frozen analysis under other assumptions. Reads no data; 0.70 is the pilot share. 1000 trials a row.
let s=20240;const U=()=>(s=s*48271%2147483647)/2147483647,G=()=>Math.sqrt(-2*Math.log(U()))*Math.cos(2*Math.PI*U());
const tail=(k,n,p)=>{let t=Math.pow(1-p,n),S=0;for(let j=0;j<=n;j++){if(j>=k)S+=t;t*=(n-j)/(j+1)*p/(1-p)}return S};
const rho=p=>Math.sin(Math.PI*(p-.5));
const ar=r=>{const x=[G()],q=Math.sqrt(1-r*r);for(let i=1;i<150;i++)x.push(r*x[i-1]+q*G());return x};
const mix=(r,a)=>{const f=r/a;return ar(a).map(v=>Math.sqrt(f)*v+Math.sqrt(1-f)*G())};
const flat=()=>.16,T=1000;
function run(gen,loss){let b=0,a=0,ref=0;for(let t=0;t<T;t++){const x=gen().map((v,i)=>U()<loss(v)||(i>=50&&i<60)?null:v),o=Float64Array.from(x.filter(v=>v!==null)).sort(),m=(o[o.length>>1]+o[(o.length-1)>>1])/2;let k=0,n=0;
for(let i=0;i<149;i++)if(x[i]!==null&&x[i]>m&&x[i+1]!==null){n++;k+=x[i+1]>m}
const B=n>0&&tail(k,n,.5)<=.05;b+=B;a+=B&&3*k>2*n;ref+=1-tail(k+1,n,2/3)<.05}return{power:b/T,adopt:a/T,refute:ref/T}}
const r=rho(.7);
console.log(JSON.stringify({frozen:run(()=>ar(r),flat),onlyFaintLost:run(()=>ar(r),v=>v<0?.32:0),onlyBrightLost:run(()=>ar(r),v=>v>0?.32:0),
memory30d:run(()=>mix(r,Math.exp(-.1)),flat),memory100d:run(()=>mix(r,Math.exp(-.03)),flat),
uncertainShare:run(()=>ar(rho(Math.min(.99,.7+.08*G()))),flat),atBar:run(()=>ar(rho(2/3)),flat),noMemory:run(()=>ar(0),flat)}));
