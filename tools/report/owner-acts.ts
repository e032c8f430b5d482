// What an owner can do in one step, at the command line, in the browser or through an assistant.
import type { Act } from "../core/generated/types.ts";

export const ACTS: Act[] = ["park", "kill", "reopen", "dismiss", "request", "stand-down", "accept", "approve"];

export const OWNER_ACTS = [...ACTS, "answer", "steer", "withdraw"] as const;

export interface OwnerAct {
  act: (typeof OWNER_ACTS)[number];
  /** Missing for guidance to the whole lab. */
  id?: string;
}

/** It leaves the owner's own words for them to fill in. */
export function commandOf({ act, id }: OwnerAct): string {
  if (act === "withdraw") return `gatebook steer --withdraw ${id}`;
  const verb = act === "answer" || act === "steer" ? act : `act ${act}`;
  const words = { answer: "answer", steer: "guidance", request: "what to change" }[act as string] ?? "reason";
  return ["gatebook", verb, id, `"<${words}>"`].filter(Boolean).join(" ");
}
