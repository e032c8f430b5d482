// The least that rules 2 asks of a design: sourced data, a test for each gate, and two programs that run the tests.

export const GATES = ["novelty", "soundness", "testability"];
const DOSES = 'readInput("evidence/doses.csv").trim().split("\\n").slice(1).map(Number)';

/** For an owner to land. */
export function doseFiles(owner) {
  return {
    "evidence/first.js": `console.log({ top: Math.max(...${DOSES}) })`,
    "evidence/second.js": `let top = 0; for (const dose of ${DOSES}) if (dose > top) top = dose; console.log({ top })`,
    "evidence/doses.csv": "dose\n10\n20\n30\n",
    "inbox/doses.md": `---\nkind: source\nagent: ${owner}\nfile: evidence/doses.csv\nfrom: Made up\n---\n`,
  };
}

/** All are met, except that a flawed design misses soundness. */
export function doseTests(isFlawed = false) {
  return GATES.map((gate, place) => ({
    gate,
    says: `The doses are high enough for ${gate}`,
    how: `The largest dose, for ${gate}`,
    inputs: ["evidence/doses.csv"],
    fact: "top",
    atLeast: isFlawed && gate === "soundness" ? 40 : 20 + place,
    control: { column: "dose", times: 0.1 },
  }));
}

export function resultsBy(program) {
  return GATES.map((test) => ({ test, code: `evidence/${program}.js` }));
}
