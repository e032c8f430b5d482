// The mathematics of the example's threads. Each function's own source text is what an anchor replays.

export function smallestFactor(n: number, limit = Math.sqrt(n)): number {
  for (let factor = 2; factor <= Math.min(limit, Math.sqrt(n)); factor++) if (n % factor === 0) return factor;
  return n;
}

export function euler(): { n: number; value: number; factor: number } {
  for (let n = 0; ; n++) {
    const value = n * n + n + 41;
    if (smallestFactor(value) < value) return { n, value, factor: smallestFactor(value) };
  }
}

export function goldbach(): { checked: number; failures: number } {
  const bound = 100_000;
  const composite = new Uint8Array(bound + 1);
  for (let p = 2; p * p <= bound; p++)
    for (let multiple = p * p; multiple <= bound; multiple += p) composite[multiple] = 1;
  let [checked, failures] = [0, 0];
  for (let even = 4; even <= bound; even += 2, checked++) {
    let p = 2;
    while (p <= even / 2 && (composite[p] || composite[even - p])) p++;
    if (p > even / 2) failures++;
  }
  return { checked, failures };
}

export function pseudoprime(): { n: number; factor: number } {
  for (let n = 2; ; n++) {
    if ((2n ** BigInt(n) - 2n) % BigInt(n) === 0n && smallestFactor(n) < n) return { n, factor: smallestFactor(n) };
  }
}

export function collatz(): { below: number; slowest: number; steps: number } {
  const found = { below: 3000, slowest: 1, steps: 0 };
  for (let start = 1; start < found.below; start++) {
    let steps = 0;
    for (let n = start; n !== 1; n = n % 2 ? 3 * n + 1 : n / 2) steps++;
    if (steps > found.steps) Object.assign(found, { slowest: start, steps });
  }
  return found;
}

export function legendre(): { checked: number; failures: number } {
  const found = { checked: 200, failures: 0 };
  for (let n = 1; n <= found.checked; n++) {
    let candidate = n * n + 1;
    while (smallestFactor(candidate) < candidate) candidate++;
    if (candidate >= (n + 1) ** 2) found.failures++;
  }
  return found;
}

/** The Lucas-Lehmer test of 2^p − 1, for an odd prime p. */
export function isMersennePrime(p: number): boolean {
  const mersenne = 2n ** BigInt(p) - 1n;
  let s = 4n;
  for (let step = 2; step < p; step++) s = (s * s - 2n) % mersenne;
  return s === 0n;
}

/** Mertens' heuristic for the chance that 2^p − 1 is prime, after trial division up to `bound`. Its factors are 2kp + 1. */
export function chanceAfterTrials(p: number, bound: number): number {
  const mersenne = 2n ** BigInt(p) - 1n;
  for (let factor = 2 * p + 1; factor <= bound; factor += 2 * p) if (mersenne % BigInt(factor) === 0n) return 0;
  return Number(((1.781 * Math.log(bound)) / (p * Math.LN2)).toFixed(2));
}
