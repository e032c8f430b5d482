// All that passed between the built-in engine and its model, one JSON object to a line. It stays on this machine.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { Tokens } from "./report.ts";

export const TRANSCRIPT_FILE = "transcript.jsonl";

/** What one call cost. */
export interface Charge {
  tokens: Tokens;
  dollars: number | null;
  estimated?: true;
}

export interface ToolCall {
  id: string;
  name: string;
  /** Missing if the arguments were no JSON object. */
  input?: object;
}

export type TranscriptEvent = { text: string } & (
  | { type: "start"; model: string; system: string }
  | ({ type: "reply"; reasoning: string; calls: ToolCall[] } & Charge)
  | { type: "answer"; name: string; failed?: boolean }
  | { type: "told" | "fault" | "restart" | "end" }
);

export type Note = (event: TranscriptEvent) => void;

/** `hidden` takes the secrets out of a text. Standard output gets a line for each tool and fault, and no model's words. */
export function transcriptIn(folder: string | undefined, hidden: (text: string) => string): Note {
  return (event) => {
    const line = JSON.stringify({ at: new Date().toISOString(), ...event }, (_, value) =>
      typeof value === "string" ? hidden(value) : value,
    );
    if (folder) appendFileSync(join(folder, TRANSCRIPT_FILE), `${line}\n`, { mode: 0o600 });
    if (event.type === "answer") console.log(`${hidden(event.name)}${event.failed ? ": failed" : ""}`);
    if (event.type === "fault") console.log(hidden(event.text).slice(0, 2000));
  };
}

/** An engine that was killed may have left half a line. */
export function eventsIn(transcript: string): TranscriptEvent[] {
  return transcript.split("\n").flatMap((line) => {
    try {
      const event = JSON.parse(line);
      return typeof event?.text === "string" ? event : [];
    } catch {
      return [];
    }
  });
}

export function eventInWords(event: TranscriptEvent): [heading: string, text: string] {
  const { text } = event;
  switch (event.type) {
    case "start":
      return [`The pack, for ${event.model}`, text];
    case "reply": {
      const { tokens, dollars, estimated, reasoning, calls } = event;
      const cost = dollars === null ? "price unknown" : `$${dollars.toFixed(4)}`;
      const used = `${estimated ? "at most " : ""}${tokens.inputTokens} tokens in, ${tokens.outputTokens} out, ${cost}`;
      const called = calls.map(({ name, input }) => `calls ${name} ${input ? JSON.stringify(input) : "(malformed)"}`);
      return [`The model (${used})`, [reasoning && `thinks: ${reasoning}`, text, ...called].filter(Boolean).join("\n")];
    }
    case "answer":
      return [`${event.name} ${event.failed ? "fails" : "answers"}`, text];
    case "told":
      return ["The model is told", text];
    case "fault":
      return ["The call failed", text];
    default:
      return ["The engine", text];
  }
}
