// Arithmetic behind the prediction. Reads no data; 0.81 is 1 - noiseShare in r2_sampling.json.
const stay=d=>0.5+Math.asin(0.81*Math.cos(2*Math.PI*d/38))/Math.PI;
const tail=(n,k,p)=>{let s=0,c=1;for(let i=0;i<=n;i++){if(i>=k)s+=c*p**i*(1-p)**(n-i);c*=(n-i)/(i+1)}return s};
console.log(JSON.stringify({stay:[1,3,5,19,38].map(d=>[d,stay(d)]),of22:[15,16,18,19].map(k=>({atLeast:k,half:tail(22,k,.5),twoThirds:tail(22,k,2/3),threeQuarters:tail(22,k,.75)}))}));
