// R8's recomputation of the draft's numbers, by normal equations. The last block is post hoc and decides nothing.
const all = readInput("evidence/I001/cars.csv").trim().split(/\r?\n/).slice(1).map(l => l.split(","))
  .filter(c => [1,4,5,6,7].every(i => c[i].trim() !== ""))
  .map(c => ({name:c[0], y:+c[1], p:Math.log(c[4]), w:+c[5], l:Math.log(c[5]/3000), t:+c[6], yr:c[7]-76}));
const E = all.filter(r => r.yr % 2 === 0), O = all.filter(r => r.yr % 2 !== 0);
const dot = (a,b) => a.reduce((s,v,i) => s+v*b[i], 0), r3 = v => +v.toFixed(3);
function solve(A,b){ const M=A.map((r,i)=>[...r,b[i]]), k=b.length;
  for(let i=0;i<k;i++){ let p=i; for(let j=i;j<k;j++) if(Math.abs(M[j][i])>Math.abs(M[p][i])) p=j;
    [M[i],M[p]]=[M[p],M[i]]; for(let j=0;j<k;j++) if(j!==i){const f=M[j][i]/M[i][i]; M[j]=M[j].map((v,c)=>v-f*M[i][c]);} }
  return M.map((r,i)=>r[k]/r[i]); }
const base = r => [1,r.l,r.yr];
function fit(R,{cov=base,y=r=>r.y,z=r=>r.t,g=r=>r.name}={}){
  const W=R.map(cov), X=[r=>r.t,y,z].map(f=>R.map(f)), C=W[0].map((_,j)=>W.map(r=>r[j])), A=C.map(a=>C.map(b=>dot(a,b)));
  const [t,Y,Z]=X.map(v=>{const c=solve(A,C.map(a=>dot(a,v))); return v.map((u,i)=>u-dot(W[i],c));});
  const b=dot(Z,Y)/dot(Z,t), S={}; R.forEach((r,i)=>{S[g(r)]=(S[g(r)]||0)+Z[i]*(Y[i]-b*t[i]);});
  const s=Object.values(S), G=s.length, n=R.length, se=Math.sqrt(G/(G-1)*(n-1)/(n-C.length-1)*dot(s,s))/Math.abs(dot(Z,t));
  return {n,G,b:r3(b),se:r3(se),lo:r3(b-1.98*se),hi:r3(b+1.98*se),top3:r3(s.map(v=>v*v).sort((a,b)=>b-a).slice(0,3).reduce((a,b)=>a+b)/dot(s,s))};
}
const al={chevy:"chevrolet",chevroelt:"chevrolet",vw:"volkswagen",vokswagen:"volkswagen",toyouta:"toyota",maxda:"mazda",mercedes:"mercedes-benz",capri:"mercury",nissan:"datsun"};
const make=r=>{const m=r.name.split(" ")[0].toLowerCase(); return al[m]||m;};
const mean=E.reduce((s,r)=>s+r.y,0)/E.length, seen=new Set(O.map(r=>r.name)), late=E.filter(r=>r.yr>0), yrs=[-6,-4,-2,0,2,4,6];
console.log(JSON.stringify({
  primary:fit(E), raw:fit(E,{cov:r=>[1]}), rawAll:fit(all,{cov:r=>[1]}), unseen:fit(E.filter(r=>!seen.has(r.name))),
  A:fit(E,{y:r=>mean*Math.log(r.y)}), B:fit(E,{cov:r=>[r.l,r.l*r.l,...yrs.map(y=>+(r.yr===y))]}), C:fit(E,{z:r=>r.p}),
  make:fit(E,{g:make}), early:fit(E.filter(r=>r.yr<=0)), late:fit(late), lateNoDiesel:fit(late.filter(r=>!/diesel/i.test(r.name))),
  light:fit(E.filter(r=>r.w<2800)), dropYearUpper:yrs.map(y=>fit(E.filter(r=>r.yr!==y)).hi),
  lateByMake:fit(late,{g:make}), lateC:fit(late,{z:r=>r.p}), CByMake:fit(E,{z:r=>r.p,g:make}),
  lateCNoDiesel:fit(late.filter(r=>!/diesel/i.test(r.name)),{z:r=>r.p}),
  oddLate:fit(O.filter(r=>r.yr>0)), odd:fit(O), unseenByMake:fit(E.filter(r=>!seen.has(r.name)),{g:make})
}));
