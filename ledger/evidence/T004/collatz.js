function collatz() {
    const found = { below: 3000, slowest: 1, steps: 0 };
    for (let start = 1; start < found.below; start++) {
        let steps = 0;
        for (let n = start; n !== 1; n = n % 2 ? 3 * n + 1 : n / 2)
            steps++;
        if (steps > found.steps)
            Object.assign(found, { slowest: start, steps });
    }
    return found;
}

console.log(JSON.stringify(collatz()));
