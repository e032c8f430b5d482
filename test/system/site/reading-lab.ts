// A ledger with one of each thing that a reader could be misled by. Its agents and its numbers are made up.
import { idea, Lab, record, shift } from "../../support/lab.ts";

export const DIAGRAMS = {
  flowchart:
    "flowchart LR\n a[Collect the photons] --> b[Bin them in time] --> c[Fold on the period] --> d[Fit a sine] --> e[Report it]",
  sequence:
    "sequenceDiagram\n Host->>Agent: a pack\n Note over Agent: works\n loop twice\n Agent-->>Host: a shift\n end",
  state: "stateDiagram-v2\n [*] --> Seed\n Seed --> Ready: promoted\n Ready --> [*]",
  class: "classDiagram\n class Idea {\n +title\n +freeze()\n }\n Idea <|-- Champion : extends",
  pie: 'pie title Shares\n "Evidence": 55\n "Production": 25\n "Review": 20',
  gantt:
    "gantt\n title Plan\n dateFormat YYYY-MM-DD\n section Data\n Observe :a, 2026-01-01, 20d\n Reduce :after a, 15d",
  xy: 'xychart-beta\n title "Counts"\n x-axis [soft, hard]\n y-axis "Rate" 0 --> 9\n bar [3, 7]\n line [4, 6]',
};

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const TERMS = Array.from({ length: 16 }, (_, n) => `a_{${n}} x^{${n}}`).join(" + ");
const MATHEMATICS = `A sum $y = ${TERMS}$, a ratio $\\frac{${TERMS}}{2}$, and $x^2$.

$$
\\left(\\frac{1}{2}\\right) = ${TERMS}
$$

${Array.from({ length: 12 }, (_, n) => `${"i".repeat(n + 1)} 8.8884e-39`).join(" ")}
`;
const FILLER = "The weather was fine, and nothing else happened.\n\n".repeat(150);
const FACTS = { luminosity_in_erg_per_second: 8.8884e39, flux: 8.8884e-39 };
const ANCHOR = { kind: "recompute", code: "evidence/facts.js", inputs: ["evidence/one.csv"], expect: FACTS };

export function readingLab() {
  const lab = new Lab();
  lab.env.GATEBOOK_NOW = "2026-07-01 09:00";
  const agents = ["claude:anthropic", "codex:openai", "gemini:google", "grok:xai"];
  lab.ok("init", "--owner", "ada", "--solo", "--no-workflows", ...agents.flatMap((agent) => ["--agent", agent]));
  lab.land({ "ledger.yaml": `${lab.read("ledger.yaml")}\nconveyor: { idleRulings: 1, dryRounds: 1 }\n` });
  for (const part of [ideas, decisions, threads]) part(lab);
  return lab;
}

function ideas(lab) {
  const drawn = Object.values(DIAGRAMS).map((source) => `\`\`\`mermaid\n${source}\n\`\`\`\n\n`);
  const pictures = "![A lost curve](evidence/lost.png)\n\n![A private photo](evidence/photo.png)\n";
  lab.land({
    "inbox/1.md": idea("A pulsar in NGC 4631"),
    "inbox/2.md": record(
      { kind: "idea", agent: "ada", title: `Is $${TERMS}$ small?` },
      MATHEMATICS + drawn.join("") + pictures,
    ),
    "inbox/3.md": idea("A stalled idea"),
    "inbox/4.md": idea("A blocked idea, on NGC5907"),
    "inbox/5.md": idea("An idea with a question"),
    "inbox/6.md": idea("A paused idea"),
    "evidence/photo.png": Buffer.from(PIXEL, "base64"),
    "evidence/one.csv": "1\n",
    "evidence/facts.js": `if (+readInput("evidence/one.csv")) console.log(${JSON.stringify(JSON.stringify(FACTS))});\n`,
  });
  lab.ok("redact", "evidence/photo.png", "--reason", "Private");
  const work = (agent, id, role, fields = {}, body = "") => {
    const text = `ideas/${id}/idea.md`;
    const revised = { [text]: `${lab.read(text)}\nMore, from ${role}.\n` };
    const delivered = { M0: { [`evidence/${id}/a.csv`]: "2\n" }, R2: revised, R3: revised };
    lab.land({ "inbox/a.md": shift(`ada/${agent}`, id, role, fields) + body, ...delivered[role] });
  };
  work("claude", "I001", "M0", {}, `${FILLER}The fit gave 0.9999, in 9999 steps.\n`);
  work("claude", "I001", "R2", {}, `${FILLER}The other source is in NGC 1313, as expected.\n\n${FILLER}`);
  work("claude", "I003", "R2");
  work("claude", "I003", "R3");
  for (const role of ["R4", "L"]) work("codex", "I003", role);
  const passes = (...gates) => gates.map((gate) => ({ gate, to: "passed", anchor: ANCHOR }));
  work("gemini", "I003", "R5", { gates: passes("novelty", "soundness", "testability"), exit: "promote" });
  work("claude", "I003", "R6", {
    feasibility: [{ item: "Exposure_of_the_longest_observation_in_ks", anchor: ANCHOR }],
  });
  work("gemini", "I003", "R5");
  work("claude", "I004", "R2", { blocked: "The archive is down" });
  work("claude", "I005", "R2", { asks: ["Which band?"] });
  for (const role of ["R2", "R3"]) work("claude", "I006", role);
  work("codex", "I006", "R4");
  work("gemini", "I006", "R5", { gates: passes("novelty") });
}

function decisions(lab) {
  for (const [agent, value] of Object.entries({ claude: "6400 kpc", codex: "20.9 Mly", gemini: "7.2 Mpc" })) {
    const read = { source: "reader/1", schema: "quantity@1", subject: "M101", facts: { value }, confidence: 0.8 };
    const evidence = [{ kind: "file", id: "evidence/one.csv" }];
    lab.land({ "inbox/a.md": record({ kind: "signal", agent: `ada/${agent}`, ...read, evidence }) });
  }
  lab.land({
    "inbox/a.md": record({ kind: "outcome", agent: "ada", decision: "D002", success: true, anchor: ANCHOR }),
  });
}

function threads(lab) {
  const open = (fields, body) => lab.land({ "inbox/a.md": record({ kind: "thread", agent: "ada", ...fields }, body) });
  const post = (agent, kind, fields, body = `What ${agent} has to say.\n`) => {
    const { role } = lab.json("turn", "T001", "--as", `ada/${agent}`);
    lab.land({ "inbox/a.md": record({ kind, agent: `ada/${agent}`, thread: "T001", role, ...fields }, body) });
  };
  const conjecture = (title) => ({ replyTo: "T001", title, scope: "full", type: "conjecture" });
  open(
    { title: "Is it so?" },
    `${MATHEMATICS}\n\`\`\`mermaid\n${DIAGRAMS.pie}\n\`\`\`\n\n![Lost](evidence/lost.png)\n`,
  );
  post("claude", "hypothesis", conjecture("It is so"));
  post("codex", "evidence", { replyTo: "P001", claim: "P001", stance: "supports", sources: ["evidence/one.csv"] });
  for (const agent of ["ada/codex", "ada/gemini", "ada/grok"]) lab.ok("vote", "V001", "yes", "--as", agent);
  lab.ok("reduce");
  lab.env.GATEBOOK_NOW = "2026-07-04 09:00";
  lab.ok("reduce");
  const byAda = (kind, fields, body) =>
    lab.land({ "inbox/a.md": record({ kind, agent: "ada", thread: "T001", ...fields }, body) });
  byAda("hypothesis", { ...conjecture("It is twice so"), replyTo: "P002" }, "It doubles.\n");
  byAda("withdrawal", { replyTo: "P006", about: "P006" }, "I misread the table.\n");
}
