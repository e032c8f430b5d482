function goldbach() {
    const bound = 100_000;
    const composite = new Uint8Array(bound + 1);
    for (let p = 2; p * p <= bound; p++)
        for (let multiple = p * p; multiple <= bound; multiple += p)
            composite[multiple] = 1;
    let [checked, failures] = [0, 0];
    for (let even = 4; even <= bound; even += 2, checked++) {
        let p = 2;
        while (p <= even / 2 && (composite[p] || composite[even - p]))
            p++;
        if (p > even / 2)
            failures++;
    }
    return { checked, failures };
}

console.log(JSON.stringify(goldbach()));
