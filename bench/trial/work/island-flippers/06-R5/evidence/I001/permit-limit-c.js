// permit-limit, coded by owner/c from the frozen `how`.
const [head, ...body] = readInput("evidence/I001/penguins.csv").trim().split(/\r?\n/).map(l => l.split(","));
const acc = new Map(["Torgersen", "Biscoe"].map(k => [k, { n: 0, mean: 0, m2: 0 }]));
for (const cells of body) {
  const get = name => cells[head.indexOf(name)];
  const a = acc.get(get("island")), x = parseFloat(get("flipper_length_mm"));
  if (get("species") !== "Adelie" || !a || !Number.isFinite(x)) continue;
  const d = x - a.mean; // Welford's update
  a.n += 1;
  a.mean += d / a.n;
  a.m2 += d * (x - a.mean);
}
const T = acc.get("Torgersen"), B = acc.get("Biscoe");
const s = Math.sqrt((T.m2 + B.m2) / (T.n + B.n - 2));
console.log(JSON.stringify({ mm: (2.024 + 0.851) * s * Math.sqrt(2 / 20), s, nT: T.n, nB: B.n, gap: T.mean - B.mean }));
