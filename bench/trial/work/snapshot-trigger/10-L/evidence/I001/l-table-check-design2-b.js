// Checks what design 2 takes from the sourced light curve: exposures, and one rate per observation id.
const R = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l => /^\d/.test(l)).map(l => l.trim().split(/\s+/));
const e = R.map(c => +c[12]).sort((a, b) => a - b);
console.log(JSON.stringify({ rows: R.length, distinctIds: new Set(R.map(c => c[15])).size,
  minExposure: e[0], medianExposure: (e[(e.length - 1) >> 1] + e[e.length >> 1]) / 2 }));
