function firstFailure() {
    for (let n = 0;; n++) {
        const value = n * n + n + 41;
        for (let factor = 2; factor * factor <= value; factor++)
            if (value % factor === 0)
                return { n, value, factor };
    }
}

console.log(JSON.stringify(firstFailure()));
