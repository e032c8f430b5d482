/** An `error` refuses a submission, a `wait` holds it back, and a `warning` changes nothing. */
export type Level = "error" | "wait" | "warning";

/** What is wrong and how to mend it, under a rule name that scripts can rely on. */
export interface Problem {
  rule: string;
  message: string;
  mend: string;
}

export interface Diagnostic extends Problem {
  level: Level;
  /** The path from the repository's root, such as `ledger/inbox/idea.md`. */
  file: string;
  /** Counted from 1. A problem with a whole file is on line 1. */
  line: number;
  /** The text of that line. */
  excerpt?: string;
}

/** A fault that the user can mend. The command line prints it without a stack trace. */
export class GatebookError extends Error {
  constructor(
    readonly problem: Problem & Partial<Pick<Diagnostic, "file" | "line" | "excerpt">>,
    /** 1 for a refusal or a failed check, 2 for a wrong call. */
    readonly exitCode: 1 | 2 = 1,
  ) {
    super(problem.message);
    this.name = "GatebookError";
  }
}

export function wrongCall(message: string, mend: string): GatebookError {
  return new GatebookError({ rule: "usage", message, mend }, 2);
}

export function hasErrors(diagnostics: readonly { level: Level }[]): boolean {
  return diagnostics.some(({ level }) => level === "error");
}
