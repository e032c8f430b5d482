const lines = readInput("evidence/I003/weather.csv").trim().split(/\r?\n/);
const h = lines[0].split(","), L = h.indexOf("location"), D = h.indexOf("date"), W = h.indexOf("wind");
const rows = [];
for (const line of lines.slice(1)) {
  const c = line.split(",");
  if (c[L] !== "New York" || c[W].trim() === "") continue;
  const [y, m, d] = c[D].split("-").map(Number);
  rows.push({ y, m, day: Date.UTC(y, m - 1, d) / 864e5, w: Number(c[W]) });
}
const season = (years, months) => rows.filter(r => years.includes(r.y) && months.includes(r.m));
const share = (a, lost) => a.filter(r => lost(r.w)).length / a.length;
const gap = (years, lost) => 100 * (share(season(years, [2, 3]), lost) - share(season(years, [7, 8]), lost));
const over = w => w > 5, held = [2014, 2015];
console.log(JSON.stringify({ inclusiveGap: gap(held, w => w >= 5) }));
