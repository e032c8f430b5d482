import type { Exit, GateStatus, Role, Severity } from "../core/generated/types.ts";
import type { LoggedMessage } from "../core/messages.ts";
import type { RuleContext } from "../core/rule-context.ts";
import type {
  Cause,
  ConveyorState,
  DraftMeasure,
  Figure,
  FindingStatus,
  Lifecycle,
  Milestone,
  Pilot,
  Rating,
  Reference,
  Review,
  Sourced,
} from "./state.ts";
import type { FrozenTest, TestResult, TestStatus, WorkVerdict } from "./tests/state.ts";

/** Why something moved without an anchor of its own, or `ruling` when R5 moved it on one. */
export type Occasion = "ruling" | "repair" | "edit" | "answer" | "owner" | "lapse" | "test" | "upgrade" | "withdrawal";

/** What the conveyor's rules decide about one idea. Anchors are named by id, such as `S004.1`. */
export type IdeaEffect = { idea: string } & (
  | { type: "revision"; title: string; dependsOn: string[] }
  | { type: "shift"; role: Role; blocked: boolean; minds?: "agent" }
  | { type: "freeze"; sha256: string; withTests?: true }
  | { type: "test"; test: FrozenTest }
  | { type: "binding"; test: string; cites: string }
  | ({ type: "result"; test: string } & Omit<TestResult, "shift">)
  | { type: "test-status"; test: string; from: TestStatus; to: TestStatus }
  | { type: "referral"; finding: string }
  | { type: "second-chance"; doubts: string[]; score: number | null }
  | { type: "owner"; did: "accept" | "approve" | "unblock" }
  | { type: "unfreeze"; on: "repair" | "edit" | "upgrade" }
  | {
      type: "finding";
      finding: string;
      severity: Severity;
      gate: string | null;
      summary: string;
      status: "open" | "note" | "doubt";
      anchor: string | null;
    }
  | {
      type: "verdict";
      finding: string;
      from: FindingStatus;
      to: FindingStatus;
      on: Occasion;
      anchor: string | null;
      test?: string;
      reason?: string;
    }
  | {
      type: "gate";
      gate: string;
      from: GateStatus;
      to: GateStatus;
      on: Occasion;
      anchor: string | null;
      because: string | null;
      tests?: string[];
    }
  | { type: "exit"; exit: Exit; byAuthorsFamily: boolean; about?: string }
  | { type: "lifecycle"; from: Lifecycle; to: Lifecycle; promoted: boolean; cause: Cause | null }
  | { type: "estimate"; item: string; anchor: string }
  | { type: "row"; item: string; to: "closed" | "todo" | "dropped"; anchor: string | null; test?: string }
  | ({ type: "draft"; sha256: string } & DraftMeasure)
  | { type: "figure"; figure: Omit<Figure, "shift"> }
  | { type: "panel"; draft: string; score: number | null }
  | { type: "work-verdict"; test: string; verdict: WorkVerdict }
  | { type: "owed"; owed: string[] }
  | { type: "request-answer"; request: string; done: boolean }
  | { type: "review"; review: Review; news: "paused" | "resumed" | "stalled" | "revived" | null }
  | { type: "contract"; contract: Milestone[] | null }
  | { type: "pilot"; pilot: Pilot | null }
  | { type: "note"; about: LoggedMessage; reason: LoggedMessage; anchor: string | null }
);

/** What passes between workers and owners. `subject` is an idea, or `ledger`. */
export type SteeringEffect = { subject: string } & (
  | { type: "ask"; question: string; index: number }
  | { type: "caveats" }
  | { type: "guidance"; question: string | null }
  | { type: "unsaid"; record: string }
);

export type ConveyorEffect =
  | IdeaEffect
  | SteeringEffect
  | { type: "idea"; idea: string; title: string; dependsOn: string[]; hypothesis?: true }
  | { type: "evidence"; idea: string; paths: string[]; fresh: boolean }
  | ({ type: "source" } & Sourced)
  | ({ type: "reference" } & Reference)
  | { type: "rating"; idea: string; rating: Rating }
  | { type: "coverage"; blocked: boolean };

export type ConveyorContext = RuleContext<ConveyorState, ConveyorEffect>;
