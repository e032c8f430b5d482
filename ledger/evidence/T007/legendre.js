function smallestFactor(n, limit = Math.sqrt(n)) {
    for (let factor = 2; factor <= Math.min(limit, Math.sqrt(n)); factor++)
        if (n % factor === 0)
            return factor;
    return n;
}

function legendre() {
    const found = { checked: 200, failures: 0 };
    for (let n = 1; n <= found.checked; n++) {
        let candidate = n * n + 1;
        while (smallestFactor(candidate) < candidate)
            candidate++;
        if (candidate >= (n + 1) ** 2)
            found.failures++;
    }
    return found;
}

console.log(JSON.stringify(legendre()));
