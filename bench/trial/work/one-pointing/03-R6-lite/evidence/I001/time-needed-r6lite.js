// Observing time to cover the galaxies. Input: evidence/I001/openngc_nearby_galaxies.csv (axes in arcmin).
const FIELD = 4, HOURS = 20 / 60, ASKED = 47; // assumed: square side in arcmin, hours a frame, frames
const rows = readInput("evidence/I001/openngc_nearby_galaxies.csv").split(/\r?\n/).filter(l => l.trim()).map(l => l.split(";"));
const head = rows.shift();
const num = (r, c) => parseFloat(r[head.indexOf(c)]);
const all = rows.map(r => ({ name: r[0], a: num(r, "MajAx"), b: num(r, "MinAx"), B: num(r, "B-Mag"), mu: num(r, "SurfBr") })).filter(g => g.a > 0 && g.b > 0);
const round = x => Math.round(x * 1000) / 1000;
const cost = (gs, f) => {
  const frames = gs.reduce((n, g) => n + f(g), 0);
  return { galaxies: gs.length, frames, hours: round(frames * HOURS), ratio: round(frames / ASKED) };
};
// s is the ultraviolet diameter over the catalogued one (assumed).
const area = s => g => Math.ceil(Math.PI * g.a * g.b * s * s / 4 / FIELD ** 2);
const grid = g => Math.ceil(g.a / FIELD) * Math.ceil(g.b / FIELD);
// Area in arcsec2 from magnitude and mean surface brightness, without the axes.
const photometric = g => Math.ceil(10 ** (0.4 * (g.mu - g.B)) / 3600 / FIELD ** 2);
const side = Math.max(...all.map(g => Math.sqrt((g.a ** 2 + g.b ** 2) / 2)));
console.log(JSON.stringify({
  hours_asked: round(ASKED * HOURS),
  area: cost(all, area(1)),
  grid: cost(all, grid),
  photometric: cost(all.filter(g => isFinite(g.mu - g.B)), photometric),
  without_M31_M33: cost(all.filter(g => g.name !== "NGC0224" && g.name !== "NGC0598"), area(1)),
  uv_scale: [0.5, 1.5, 2].map(s => ({ s, ...cost(all, area(s)) })),
  minutes_a_frame_within_request: round(ASKED * HOURS * 60 / cost(all, area(1)).frames),
  side_needed_arcmin: round(side), side_ratio: round(side / FIELD)
}));
