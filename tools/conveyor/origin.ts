import type { Input } from "../core/inputs.ts";
import type { ConveyorState, Sourced } from "./state.ts";

export type Origin = Sourced["origin"] | "agent";

export function originOf(state: ConveyorState, { name, url, sha256 }: Input): Origin {
  return url ? "fetched" : (state.sources.get(sha256 ?? name)?.origin ?? "agent");
}

/** Whether any sourced file has landed since that entry. */
export function hasSourceSince(state: ConveyorState, seq: number): boolean {
  return state.sources.values().some(({ landed }) => landed.seq > seq);
}
