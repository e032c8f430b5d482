const lines = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/);
const head = lines[0].split(",");
const [L, D, P] = ["location", "date", "precipitation"].map(c => head.indexOf(c));
const dryOn = {};
for (const line of lines.slice(1)) {
  const f = line.split(",");
  if (f[L] !== "Seattle") continue;
  const [y, m, d] = f[D].split("-").map(Number);
  dryOn[Date.UTC(y, m - 1, d) / 864e5] = parseFloat(f[P]) === 0;
}
// The day numbers of each whole winter; none holds a 29 February.
const winters = [2012, 2013, 2014].map(y => Array.from({ length: 182 }, (_, i) => Date.UTC(y, 9, 1) / 864e5 + i));
function simulate(p, gain, runs) {
  const a = Math.min(1, p + gain), b = p === 1 ? 1 : p * (1 - a) / (1 - p);
  const sizes = [15, 16, 15, 15, 15, 16, 15, 16, 15, 13, 15, 16], M = 2147483647;
  const dry = [], el = [], both = [], g = [];
  let s = 20121001, detected = 0, short = 0;
  for (let r = 0; r < runs; r++) {
    s = 48271 * s % M;
    let x = s / M < p, nd = 0, ne = 0, nb = 0;
    for (let k = 0; k < 12; k++) {
      let d = 0, e = 0, c = 0;
      for (let i = sizes[k]; i > 0; i--) {
        s = 48271 * s % M;
        if (x) { e++; x = s / M < a; if (x) { d++; c++; } }
        else { x = s / M < b; if (x) d++; }
      }
      dry[k] = d; el[k] = e; both[k] = c; nd += d; ne += e; nb += c;
    }
    if (ne < 60) short++;
    let m = 0, v = 0;
    for (let k = 0; k < 12; k++) m += g[k] = 100 * ((nb - both[k]) / (ne - el[k]) - (nd - dry[k]) / (182 - sizes[k]));
    for (let k = 0; k < 12; k++) v += (g[k] - m / 12) ** 2;
    // An undefined gain is NaN, and so does not detect.
    if (100 * (nb / ne - nd / 182) - 2.201 * Math.sqrt(11 / 12 * v) > 0) detected++;
  }
  return { power: detected / runs, shortfall: short / runs };
}
// Exploratory, run under node with readInput defined; anchors nothing.
const out = { chains: [], winters: [] };
for (const [p, g] of [[0.3, 0.15], [57 / 182, 0.15], [0.35, 0.15], [69 / 182, 0.15], [0.416, 0.15], [0.48, 0.15], [69 / 182, 0], [69 / 182, 0.107], [69 / 182, 0.2]])
  out.chains.push({ p, g, ...simulate(p, g, 200000) });
for (const w of winters) {
  const weekday = t => (t + 4) % 7 > 0 && (t + 4) % 7 < 6, e = w.filter(t => dryOn[t - 1]);
  out.winters.push({ recorded: w.filter(t => t in dryOn).length, dry: w.filter(t => dryOn[t]).length, eligible: e.length, onWeekdays: e.filter(weekday).length });
}
console.log(JSON.stringify(out));
