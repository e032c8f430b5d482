# Exploratory, not a test. Run from ledger/. Standard library only.
import csv, math, random
from statistics import mean, variance, NormalDist
rows=[r for r in csv.DictReader(open('evidence/I001/penguins.csv')) if r['species']=='Adelie']
def get(i,c='flipper_length_mm',s=None):
    return [float(r[c]) for r in rows if r['island']==i and r[c] not in('','NA','NaN') and (s is None or r['sex']==s)]
def cdf(t,df):
    k=math.exp(math.lgamma((df+1)/2)-math.lgamma(df/2))/math.sqrt(df*math.pi)
    return .5+sum(k*(1+((j+.5)*t/2000)**2/df)**(-(df+1)/2) for j in range(2000))*t/2000
def crit(df):
    a,b=1,5
    for _ in range(30):
        m=(a+b)/2
        if cdf(m,df)<.975:a=m
        else:b=m
    return m
def show(l,d,se,df,sd):
    h=crit(df)*se;print(f'{l}: diff {d:.2f} CI {d-h:.2f},{d+h:.2f} p {2-2*cdf(abs(d/se),df):.3f} SD {sd:.2f}');return d,sd
def pool(*g):
    df=sum(len(x)-1 for x in g);return df,math.sqrt(sum((len(x)-1)*variance(x) for x in g)/df)
def cmp(l,a,b):
    df,s=pool(a,b);return show(l,mean(a)-mean(b),s*math.sqrt(1/len(a)+1/len(b)),df,s)
T,B,S='Torgersen','Biscoe',('FEMALE','MALE')
for i in(T,B,'Dream'):print(i,'rows',sum(r['island']==i for r in rows),'n',len(get(i)),'mean %.2f'%mean(get(i)),'F,M',[len(get(i,s=s)) for s in S])
d,sd=cmp('flipper',get(T),get(B))
for c in('body_mass_g','culmen_length_mm','culmen_depth_mm'):cmp(c,get(T,c),get(B,c))
for s in S:cmp(s,get(T,s=s),get(B,s=s))
g=[(get(T,s=s),get(B,s=s)) for s in S];w=[1/(1/len(a)+1/len(b)) for a,b in g]
df,ss=pool(*g[0],*g[1])
da,_=show('sex-stratified',sum(x*(mean(a)-mean(b)) for x,(a,b) in zip(w,g))/sum(w),ss/math.sqrt(sum(w)),df,ss)
random.seed(1)
for l,e,s,k in(('raw',d,sd,2),('stratified',da,ss,4),('stratified, 2.4',2.4,ss,4)):
    print(l,'normal-approx n per island for 80%',math.ceil(2*((1.96+NormalDist().inv_cdf(.8))*s/e)**2))
    for n in(15,20):
        df=2*n-k;c=crit(df);se=s*math.sqrt(2/n)
        p=mean(abs(random.gauss(e/se,1))>c*math.sqrt(random.gammavariate(df/2,2)/df) for _ in range(200000))
        print(f'  n {n} power {p:.3f} CI half-width {c*se:.2f}')
