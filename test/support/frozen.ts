import { idea, Lab, shift } from "./lab.ts";

/** A lab whose one idea, I001, has a design that ada/claude froze. */
export function frozenLab(policy = "", files = {}) {
  const lab = Lab.init();
  lab.land({
    "ledger.yaml": `${lab.read("ledger.yaml")}${policy}\n`,
    "inbox/1.md": idea("A period in M51 ULX-7"),
    "inbox/2.md": shift("ada/claude", "1.md", "R2"),
    "inbox/3.md": shift("ada/claude", "1.md", "R3"),
    ...files,
  });
  return lab;
}

export const attack = (...anchors) =>
  shift("ada/codex", "I001", "R4", {
    findings: anchors.map((anchor) => ({ severity: "FATAL", summary: "A fault", anchor })),
  });

/** What `check` makes of these anchors, without blocking this process, which may be serving their pages. */
export async function checkAnchors(lab, anchors, files = {}) {
  const { output } = await lab.write({ ...files, "inbox/attack.md": attack(...anchors) }).start("check", "--json");
  const { result, diagnostics } = JSON.parse(output).submissions[0];
  return { result, said: diagnostics.map(({ message }) => message.replace(/^FATAL F\d+ lands as a note: /, "")) };
}
