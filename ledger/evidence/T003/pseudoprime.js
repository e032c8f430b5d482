function smallestFactor(n, limit = Math.sqrt(n)) {
    for (let factor = 2; factor <= Math.min(limit, Math.sqrt(n)); factor++)
        if (n % factor === 0)
            return factor;
    return n;
}

function pseudoprime() {
    for (let n = 2;; n++) {
        if ((2n ** BigInt(n) - 2n) % BigInt(n) === 0n && smallestFactor(n) < n)
            return { n, factor: smallestFactor(n) };
    }
}

console.log(JSON.stringify(pseudoprime()));
