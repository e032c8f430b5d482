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

/** The one kind of error that Gatebook throws on purpose. The command line prints it without a stack trace. */
export class GatebookError extends Error {
  constructor(
    readonly problem: Problem & Partial<Pick<Diagnostic, "file" | "line" | "excerpt">>,
    /** 1 for a refusal or a failed check, 2 for a wrong call. */
    readonly exitCode: 1 | 2 = 1,
    options?: ErrorOptions,
  ) {
    super(problem.message, options);
    this.name = "GatebookError";
  }

  /** Says which error this is. It is the name of the problem's rule. */
  get code(): string {
    return this.problem.rule;
  }
}

/** The codes of the errors that Gatebook's own code catches. */
export type CaughtCode =
  | "git-missing"
  | "no-ledger"
  | "no-sandbox"
  | "no-replay"
  | "bad-fact"
  | "ambiguous-fact"
  | "unknown-unit"
  | "incompatible-unit"
  | "clock-jump"
  | "forge"
  | "no-forge"
  | "no-token"
  | "pull-moved"
  | "push-rejected"
  | "damaged-log";

export function hasCode(error: unknown, ...codes: CaughtCode[]): error is GatebookError {
  return error instanceof GatebookError && codes.some((code) => code === error.code);
}

/** The sandbox, the network or the machine failed. That says nothing of the submitted code, so its submission waits. */
export function cannotReplay(message: string, cause?: unknown): GatebookError {
  const mend = "Nothing is wrong with the work itself. Try again once that is mended.";
  return new GatebookError({ rule: "no-sandbox", message, mend }, 1, { cause });
}

export function wrongCall(message: string, mend: string): GatebookError {
  return new GatebookError({ rule: "usage", message, mend }, 2);
}

export function hasErrors(diagnostics: readonly { level: Level }[]): boolean {
  return diagnostics.some(({ level }) => level === "error");
}
