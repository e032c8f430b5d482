// Semicolon table; quoted fields may hold semicolons. Axes are full axes in arcmin.
const cells = line => {
  const out = [""];
  let quoted = false;
  for (const c of line) {
    if (c === '"') quoted = !quoted;
    else if (c === ";" && !quoted) out.push("");
    else out[out.length - 1] += c;
  }
  return out.map(s => s.trim());
};
const [head, ...rows] = readInput("evidence/I001/openngc_nearby_galaxies.csv")
  .split(/\r?\n/).filter(l => l.trim()).map(cells);
const A = head.indexOf("MajAx"), B = head.indexOf("MinAx");
const axes = rows.filter(r => r[A] && r[B]).map(r => [Number(r[A]), Number(r[B])]);
const frames = axes.map(([a, b]) => Math.ceil(Math.PI * a * b / 4 / 16));
console.log(JSON.stringify({ pointings: frames.reduce((s, n) => s + n, 0), rows: axes.length }));
