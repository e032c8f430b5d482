import type {
  Anchor,
  PowerAnchor,
  RecomputeAnchor,
  RefetchAnchor,
  RerunAnchor,
  TestAnchor,
} from "./generated/types.ts";

/** An anchor that the tools run or fetch themselves. The others cite the referee's or the constrainer's work. */
export type ReplayedAnchor = RecomputeAnchor | RerunAnchor | PowerAnchor | RefetchAnchor | TestAnchor;

/** An input, under the name by which code asks for it. One with a digest lies outside git. */
export interface Input {
  name: string;
  sha256?: string;
  url?: string;
}

export function isReplayed(anchor: Anchor): anchor is ReplayedAnchor {
  return anchor.kind === "refetch" || "code" in anchor;
}

export function inputsOf(anchor: Anchor | Pick<TestAnchor, "inputs">): Input[] {
  return ("inputs" in anchor ? (anchor.inputs ?? []) : []).map((input) => {
    if (typeof input !== "string") return { name: input.url, ...input };
    const sha256 = /^(?:sha256:)?([0-9a-f]{64})$/i.exec(input)?.[1]?.toLowerCase();
    return { name: input, ...(sha256 && { sha256 }) };
  });
}

/** The ledger's files that an anchor names: its code and modules, its inputs that are in git, and a control's stand-in. */
export function filesNamedBy(anchor: Anchor): string[] {
  const inGit = inputsOf(anchor).flatMap(({ name, sha256 }) => (sha256 ? [] : name));
  if (anchor.kind === "test")
    return [anchor.code, ...(anchor.uses ?? []), ...inGit, ...(anchor.control?.with ? [anchor.control.with] : [])];
  return "code" in anchor && anchor.code ? [anchor.code, ...inGit] : inGit;
}

/** The input that a test's control changes. Its path is spelt without empty steps, so an address has lost a slash. */
export function controlledInput(test: Pick<TestAnchor, "inputs" | "control">): Input | undefined {
  const inputs = inputsOf(test);
  const named = test.control?.input;
  if (named === undefined) return inputs.length === 1 ? inputs[0] : undefined;
  return inputs.find(({ name }) => name.replace(/\/+/g, "/").replace(/\/$/, "") === named);
}

/** With an input that only the host's cache holds, no reader can run it again. */
export function isHostOnly(anchor: Anchor): boolean {
  return inputsOf(anchor).some(({ sha256, url }) => sha256 && !url);
}
