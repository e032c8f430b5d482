// Words for the codes that came with tests and doubts. The argument `parts` holds other messages, in words.
import { counted, listed } from "./wording.ts";

const figure = (value: number): string => String(Number(value.toPrecision(6)));

const columnInWords = (column: string): string => (/^\d+$/.test(column) ? `column ${column}` : column);

export const TEST_WORDS = {
  // Why a run of a test's code gives no result.
  "prints-no-object": () => "the code did not print exactly one JSON object",
  "no-such-fact": (a: { fact: string; printed: string[] }) =>
    `the code printed no ${a.fact}${a.printed.length ? `, only ${listed(a.printed)}` : ""}`,
  "not-finite": (a: { fact: string; printed: string }) => `${a.fact} is ${a.printed}, which is not a finite number`,
  unrepeatable: () => "the code prints something else each time that it runs: seed its random numbers",
  "control-gives-nothing": (a: { fact: string; said: string | null; parts: string[] }) =>
    `${a.parts.join(" ")}, the code gives no finite ${a.fact}${a.said ? ` (${a.said})` : ""}: it must print a number that misses the threshold`,
  "control-says-the-same": (a: { fact: string; values: number[]; parts: string[] }) =>
    `your code says the same ${a.parts.join(" ")}: ${a.fact} is then ${listed(a.values.map(figure))}, and must miss the threshold`,
  "when-shuffled": (a: { column: string }) => `when ${columnInWords(a.column)} is shuffled`,
  "when-added": (a: { column: string; amount: number }) => `when ${a.amount} is added to ${columnInWords(a.column)}`,
  "when-multiplied": (a: { column: string; factor: number }) =>
    `when ${columnInWords(a.column)} is multiplied by ${a.factor}`,
  "when-replaced": (a: { file: string }) => `when ${a.file} takes the input's place`,

  // Why a result does not count.
  "a-result": (a: { test: string }) => `the result for the test "${a.test}"`,
  "copied-code": (a: { anchor: string }) =>
    `its code, or a module that it uses, is that of ${a.anchor}: write your own from \`how\``,
  "results-used-up": (a: { most: number }) => `its family has had its ${counted(a.most, "result")} for this test`,

  // Why a finding, a verdict, a gate move or a row does not count.
  "test-not-failed": (a: { test: string; status: string }) => `the test "${a.test}" is ${a.status}, not failed`,
  "test-not-passed": (a: { test: string; status: string }) => `the test "${a.test}" is ${a.status}, not passed`,
  "test-not-met": () => "its own test is not met",
  "weak-anchor": (a: { kind: string; takes: string[] }) =>
    `a ${a.kind} anchor cannot show that; it takes ${listed(a.takes, "or")}`,
  "gate-has-no-test": (a: { gate: string }) => `no test is frozen for ${a.gate}`,
  "tests-lacking": (a: { parts: string[] }) => listed(a.parts),
  "nothing-failed": (a: { gate: string }) => `no test of ${a.gate} has failed, and no FATAL or REFRAME on it is upheld`,
  "only-a-correction": (a: { finding: string }) => `${a.finding} is a CORRECTION, which never blocks`,
  "gate-still-passes": (a: { gate: string }) =>
    `the tests of ${a.gate} have passed; to question one, order a \`repair\` that is \`about\` it`,
  "finding-is-doubt": (a: { finding: string }) => `${a.finding} is a doubt, on which nobody rules`,
  "needs-own-code": () => "it takes the judge's own `code` for the finding's test",
  "judge-disagrees": (a: { judge: number; attacker: number }) =>
    `the judge's code gives ${figure(a.judge)} and the attacker's ${figure(a.attacker)}, which do not agree`,
  "judge-confirms": () => "the judge's own code has the same outcome as the finding",
  "own-anchor": () => "it rests on the finding's own anchor",
  "authors-family": () =>
    "a judge of the author's family cannot give it, so the finding waits for a third family or an owner",
  "nothing-changed": (a: { finding: string }) => `what ${a.finding} is about has not changed since it was raised`,
  "needs-passed-test": () => "it names no `test` that has passed since the change",
  "repair-needs-grounds": () =>
    "`repair` needs an upheld finding, a test named in `about`, or new sourced data after `needs-data`",
  "park-needs-failure": () =>
    "`park` needs a failed gate, an upheld FATAL or REFRAME, or `about` with a test that has failed or that nobody is left to recompute",
  "not-approved": () => "no owner has approved the frozen tests",
};
