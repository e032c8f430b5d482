// What an engine says of its own attempt. The built-in engine, and any command, writes it as JSON to the file that
// GATEBOOK_REPORT names; a preset's is read from its CLI's output.
import type { Failure } from "../core/work.ts";

export interface Tokens {
  /** The engine's `model`, unless stated. */
  model?: string;
  /** All input, with the two kinds below. */
  inputTokens: number;
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  /** With reasoning. */
  outputTokens: number;
}

export interface EngineReport {
  /** Missing where they are unknown. Empty where no model was called. */
  tokens?: Tokens[];
  /** Where this is missing, the runner prices the tokens. */
  dollars?: number;
  estimated?: true;
  /** `message` is the provider's own, and stays on this machine. */
  failure?: Failure & { message?: string };
  /** It stopped because one more call could pass GATEBOOK_DOLLARS. */
  cutOff?: "money";
}
