search: for (let n = 0; ; n++) {
  const value = n * n + n + 41;
  for (let factor = 2; factor * factor <= value; factor++) {
    if (value % factor !== 0) continue;
    console.log(JSON.stringify({ n, value, factor }));
    break search;
  }
}
