// trial-power, coded by owner/c from the test's `how` alone.
const feb = new Map(), aug = new Map();
for (const line of readInput("evidence/I001/industries.csv").split("\n")) {
  const m = /^(\d{4})-(02|08)-01,Construction,([^,]+)$/.exec(line.trim());
  if (m) (m[2] === "02" ? feb : aug).set(Number(m[1]), Number(m[3]));
}
let product = 1;
for (let year = 2005; year < 2010; year++) {
  product *= feb.get(year) / Math.sqrt(aug.get(year - 1) * aug.get(year));
}
if (!(product > 0)) throw new Error("a February or August count is missing");
const perArm = 200, summer = 0.15;
const winter = Math.min(0.3, summer * Math.pow(product, 0.2));
const variance = (rate) => rate * (1 - rate);
const critical = 1.96 * Math.sqrt(2 * variance((summer + winter) / 2));
const signal = (winter - summer) * Math.sqrt(perArm);
console.log(JSON.stringify({ z: (signal - critical) / Math.sqrt(variance(summer) + variance(winter)) }));
