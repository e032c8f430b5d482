import type { Policy, Role, ShiftRecord } from "../core/generated/types.ts";
import type { RuleSet } from "../core/rule-sets.ts";

export type Department = "evidence" | "adversarial" | "production";

/** The fields of a shift that only some roles may fill in. */
export const ROLE_FIELDS = [
  "tests",
  "verdicts",
  "findings",
  "rulings",
  "gates",
  "drop",
  "exit",
  "about",
  "feasibility",
  "figures",
  "score",
  "pilot",
  "answers",
] as const;

export interface RoleFacts {
  label: string;
  department: Department;
  /** The living file that it may write, by the kind of that change. */
  writes?: "revision" | "draft" | "coverage";
  fields: (typeof ROLE_FIELDS)[number][] & (keyof ShiftRecord)[];
}

/** The roles, in the order of the matrix's columns. */
export const ROLES: Record<Role, RoleFacts> = {
  R0: { label: "coverage", department: "evidence", writes: "coverage", fields: [] },
  M0: { label: "data packet", department: "evidence", fields: ["pilot"] },
  R1: { label: "sourced facts", department: "evidence", fields: [] },
  R2: { label: "generate", department: "evidence", writes: "revision", fields: [] },
  R3: { label: "freeze design", department: "evidence", writes: "revision", fields: ["tests"] },
  L: { label: "literature check", department: "adversarial", fields: ["verdicts", "findings"] },
  R4: { label: "kill-shot", department: "adversarial", fields: ["findings"] },
  "R4-lite": { label: "recompute", department: "adversarial", fields: [] },
  R5: { label: "ruling", department: "adversarial", fields: ["rulings", "gates", "drop", "exit", "about"] },
  "R6-lite": { label: "first number", department: "production", fields: ["feasibility"] },
  R6: { label: "feasibility", department: "production", writes: "draft", fields: ["tests", "feasibility", "figures"] },
  R7: { label: "draft", department: "production", writes: "draft", fields: ["figures", "answers"] },
  R8: { label: "panel", department: "adversarial", fields: ["findings", "score"] },
};

export const ROLE_NAMES = Object.keys(ROLES) as Role[];

/** Every role but R0, which works on the whole ledger. */
export type IdeaRole = Exclude<Role, "R0">;
export const IDEA_ROLES = ROLE_NAMES.filter((role): role is IdeaRole => role !== "R0");

/** R4-lite exists only where there are tests to recompute. */
export function rolesUnder(rules: RuleSet): Role[] {
  return ROLE_NAMES.filter((role) => rules.tests || role !== "R4-lite");
}

/** R5's work on the whole portfolio. Each is a kind of record, and has a brief. */
export const PORTFOLIO_ROLES = ["comparison", "rescore", "cull"] as const;

export function roleLabel(policy: Policy, role: Role): string {
  return policy.roles[role]?.label ?? ROLES[role].label;
}

/** As people read it: `literature check (L)`. */
export function roleName(policy: Policy, role: Role): string {
  return `${roleLabel(policy, role)} (${role})`;
}

/** For what may also be a role in a thread or a review of the portfolio, whose name is a word already. */
export function cellName(policy: Policy, role: string): string {
  return Object.hasOwn(ROLES, role) ? roleName(policy, role as Role) : role;
}

/** A role's code that stands alone, or else a quotation or a command, which is left as it is. */
const CODE_IN_SENTENCE = new RegExp(
  `"[^"]*"|\`[^\`]*\`|(\\b(?:no|its|next|last|or) )?(?<![\\w(/-])(${ROLE_NAMES.join("|")})(?![\\w)/-])`,
  "g",
);

/** Names the roles in a sentence of Gatebook's own. In anybody else's, R2 or L may mean something else. */
export function withRoleNames(policy: Policy, sentence: string): string {
  return sentence.replace(CODE_IN_SENTENCE, (whole, before?: string, role?: Role) => {
    if (!role) return whole;
    return before ? before + roleName(policy, role) : `the ${roleLabel(policy, role)} shift (${role})`;
  });
}
