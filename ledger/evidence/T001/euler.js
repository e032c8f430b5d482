function smallestFactor(n, limit = Math.sqrt(n)) {
    for (let factor = 2; factor <= Math.min(limit, Math.sqrt(n)); factor++)
        if (n % factor === 0)
            return factor;
    return n;
}

function euler() {
    for (let n = 0;; n++) {
        const value = n * n + n + 41;
        if (smallestFactor(value) < value)
            return { n, value, factor: smallestFactor(value) };
    }
}

console.log(JSON.stringify(euler()));
