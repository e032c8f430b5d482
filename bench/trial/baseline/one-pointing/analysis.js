// Run from this folder: node analysis.js. Axes are in ARCMINUTES (openngc_columns.txt).
const [head,...lines]=require('fs').readFileSync('openngc_nearby_galaxies.csv','utf8').trim().split(/\r?\n/);
const split=s=>s.split(/;(?=(?:[^"]*"[^"]*")*[^"]*$)/), keys=split(head);
const rows=lines.map(l=>Object.fromEntries(split(l).map((v,i)=>[keys[i],v])));
const G=rows.filter(r=>r.MajAx).map(r=>({n:r.Name,a:+r.MajAx,b:+r.MinAx,t:r.Hubble,B:+r['B-Mag'],sb:+r.SurfBr})).sort((x,y)=>x.a-y.a);
const F=4, MIN=20, STEP=3.6, L=console.log, f=(x,d=2)=>x.toFixed(d);
const sum=v=>v.reduce((a,b)=>a+b,0), hours=n=>f(n*MIN/60,1);
const med=v=>{v=[...v].sort((a,b)=>a-b);return (v[(v.length-1)>>1]+v[v.length>>1])/2};
const list=v=>v.length+': '+v.map(g=>g.n).join(' '), area=g=>Math.PI*g.a*g.b/4;
L('Rows',rows.length,'with sizes',G.length,'request hours',hours(rows.length));
rows.filter(r=>!r.MajAx).forEach(r=>L('No size:',r.Name,r.Type,'of NGC',r.NGC,'master in list:',rows.some(x=>x.Name==='NGC'+r.NGC)));
for(const [n,a] of [['Median',med(G.map(g=>g.a))],[G.at(-1).n,G.at(-1).a]]) L(n,f(a),'arcmin;',f(a/F,1),'field widths');
// Independent unit check from magnitude and mean surface brightness.
L('Median diameter implied by B and SurfBr, arcmin',f(med(G.map(g=>2*Math.sqrt(10**(.4*(g.sb-g.B))/Math.PI)/60)),1));
L('Major axis <= field',list(G.filter(g=>g.a<=F)),'; larger',G.filter(g=>g.a>F).length);
L('Fit along diagonal of square',list(G.filter(g=>Math.hypot(g.a,g.b)/Math.SQRT2<=F)));
L('Median upper bound on area in one square field, %',f(100*med(G.map(g=>Math.min(1,F*F/area(g)))),0));
const floor=sum(G.map(g=>Math.ceil(area(g)/F/F)));
L('Area-only lower bound: pointings',floor,'hours',hours(floor));
// Rectangular grid aligned to the major axis, 10% overlap, axes scaled by k.
const side=x=>Math.max(1,Math.ceil((x-F)/STEP-1e-9)+1), tiles=(g,k)=>side(k*g.a)*side(k*g.b);
for(const k of [1,1.5]){const n=sum(G.map(g=>tiles(g,k)));L('Full grid, scale',k,'pointings',n,'hours',hours(n),'NGC0224',tiles(G.at(-1),k));}
const S=G.filter(g=>g.a<=5);
L('Pilot (major axis <= 5); next smallest',G[S.length].a);
for(const g of S) L(g.n,g.t,g.a,g.b,'B',g.B,'margin per side',f((F-g.a)/2),'grid',side(1.5*g.a)+'x'+side(1.5*g.b),'tiles',tiles(g,1.5));
const n=sum(S.map(g=>tiles(g,1.5))), total=n+3*S.length;
L('Pilot galaxies',S.length,'tiles',n,'sky',2*S.length,'central',S.length,'total',total,'hours',hours(total));
L('Unspent pointings',rows.length-total,'hours',hours(rows.length-total));
const c=sum(S.map(g=>side(1.5*g.a)**2))+3*S.length;
L('Pilot without roll control: pointings',c,'hours',hours(c));
