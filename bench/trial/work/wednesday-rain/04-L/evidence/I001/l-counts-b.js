const [h, ...rows] = readInput("evidence/I001/weather.csv").trim().split(/\r?\n/).map(l => l.split(","));
const L = h.indexOf("location"), D = h.indexOf("date"), P = h.indexOf("precipitation"), out = {columns: h.join(" ")};
for (const r of rows) {
  const m = r[D].slice(5, 7);
  if (r[L] !== "New York" || !["06", "07", "08"].includes(m) || r[P] === "") continue;
  const k = (m === "07" ? "july" : "junAug") + (new Date(r[D] + "T00:00:00Z").getUTCDay() === 3 ? "Wed" : "Other");
  out[k + "Days"] = (out[k + "Days"] || 0) + 1;
  out[k + "Wet"] = (out[k + "Wet"] || 0) + (+r[P] > 0 ? 1 : 0);
}
console.log(JSON.stringify(out));
