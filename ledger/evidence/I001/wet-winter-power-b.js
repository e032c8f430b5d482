// wet-winter-power, written from the test's how.
const lines = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/);
const head = lines[0].split(",");
const L = head.indexOf("location"), D = head.indexOf("date"), P = head.indexOf("precipitation");
const rows = lines.slice(1).map(l => l.split(",")).filter(r => r[L] === "Seattle");
const shares = [2012, 2013, 2014].map(y => {
  const w = rows.filter(r => r[D] >= y + "-10-01" && r[D] <= (y + 1) + "-03-31");
  return w.filter(r => parseFloat(r[P]) === 0).length / w.length;
});
const p = Math.min(...shares);
const a = Math.min(1, p + 0.15), b = p === 1 ? 1 : p * (1 - a) / (1 - p);
function simulate(p, a, b) {
  const sizes = [15, 16, 15, 15, 15, 16, 15, 16, 15, 13, 15, 16], M = 2147483647;
  const dry = [], el = [], both = [], g = [];
  let s = 20121001, detecting = 0;
  for (let w = 0; w < 10000; w++) {
    s = 48271 * s % M; // the product is below 2^53, so exact
    let prev = s / M < p, Dr = 0, El = 0, Bo = 0;
    for (let k = 0; k < 12; k++) {
      let d = 0, e = 0, x = 0;
      for (let i = sizes[k]; i > 0; i--) {
        s = 48271 * s % M;
        if (prev) { e++; prev = s / M < a; if (prev) { d++; x++; } }
        else { prev = s / M < b; if (prev) d++; }
      }
      dry[k] = d; el[k] = e; both[k] = x; Dr += d; El += e; Bo += x;
    }
    if (el.some(e => e === El)) continue; // some g_k is undefined
    let sum = 0, ss = 0;
    for (let k = 0; k < 12; k++) {
      g[k] = 100 * ((Bo - both[k]) / (El - el[k]) - (Dr - dry[k]) / (182 - sizes[k]));
      sum += g[k];
    }
    for (let k = 0; k < 12; k++) ss += (g[k] - sum / 12) ** 2;
    if (100 * (Bo / El - Dr / 182) - 2.201 * Math.sqrt(11 / 12 * ss) > 0) detecting++;
  }
  return detecting / 10000;
}
console.log(JSON.stringify({ power: simulate(p, a, b), p, a, b, shares }));
