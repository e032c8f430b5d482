import { applyConsensusEffect, isConsensusEffect } from "../consensus/apply.ts";
import { applyConveyorEffect } from "../conveyor/apply.ts";
import { type AnchorEffect, citedBy, shownFault } from "../core/anchor.ts";
import { type Stamp, writtenBy } from "../core/entry.ts";
import { SNAPSHOTS } from "../core/replay.ts";
import { withDefaults } from "../core/rule-sets.ts";
import { CURRENT, countId, keysOf, repeatDigest, repeatKey, rulesOf } from "../core/state.ts";
import { applyRefereeEffect, isRefereeEffect } from "../referee/apply.ts";
import type { Effect, LedgerEntry } from "./changes.ts";
import { countEntry } from "./counts.ts";
import { passRequestsToConveyor } from "./escalations.ts";
import type { State } from "./state.ts";
import { spellingsOf } from "./write-set.ts";

/** Records an entry in the state. It never refuses: all judging was done by `decide`. */
export function apply(state: State, entry: LedgerEntry): void {
  const stamp = { seq: entry.seq, at: entry.at, id: entry.id, by: entry.by };
  for (const effect of entry.effects) applyEffect(state, effect, stamp);
  applyEntry(state, entry);
}

export function applyEffect(state: State, effect: Effect, stamp: Stamp): void {
  if (effect.type === "anchor") applyAnchor(state, effect, stamp.seq);
  else if (effect.type === "lapse") state.anchors.update(effect.anchor, stamp.seq, () => shownFault(effect.fault));
  else if (effect.type === "rules") state.rules.set(CURRENT, effect.to, stamp.seq);
  else if (isRefereeEffect(effect)) applyRefereeEffect(state, effect, stamp);
  else if (isConsensusEffect(effect)) {
    applyConsensusEffect(state, effect, stamp);
    passRequestsToConveyor(state, effect, stamp.seq);
  } else applyConveyorEffect(state, effect, stamp);
}

function applyAnchor(state: State, evaluated: AnchorEffect & { type: "anchor" }, seq: number): void {
  state.anchors.set(evaluated.id, { ...evaluated, ...shownFault(evaluated.fault) }, seq);
  const cited = citedBy(evaluated.anchor);
  if (cited && !evaluated.fault) state.citations.set(cited, [...(state.citations.get(cited) ?? []), evaluated.id], seq);
}

/** Everything that an entry says besides its effects. */
export function applyEntry(state: State, entry: LedgerEntry): void {
  const { seq } = entry;
  state.size = seq + 1;
  state.at = entry.at;
  state.heads.set(entry.subject, entry, seq);
  applyFiles(state, entry);
  applyData(state, entry);
  countEntry(state, entry);
  if (!entry.id) return;
  if (entry.by) state.activity.set(entry.by.party, entry.at, seq);
  state.records.set(entry.id, entry, seq);
  countId(state, entry.id, seq);
  const sha256 = repeatDigest(entry);
  if (sha256) state.landed.set(repeatKey(state.bases.get(String(entry.tx)) ?? 0, sha256), entry.id, seq);
}

function applyFiles(state: State, { kind, files, seq, at }: LedgerEntry): void {
  for (const path in files) {
    const sha256 = files[path];
    if (sha256) state.files.set(path, { sha256, seq, at, redacted: false }, seq);
    else {
      const old = state.files.get(path);
      state.files.set(path, old && kind === "redact" ? { ...old, redacted: true } : undefined, seq);
    }
  }
}

function applyData(state: State, entry: LedgerEntry): void {
  const { seq } = entry;
  switch (entry.kind) {
    case "genesis":
      state.rules.set(CURRENT, entry.data.rules, seq);
      state.keys.set(CURRENT, { origin: entry.data.origin, key: entry.data.key, ballotKey: entry.data.ballotKey }, seq);
      break;
    case "rotate":
      state.keys.set(CURRENT, { ...keysOf(state), key: entry.data.key, ballotKey: entry.data.ballotKey }, seq);
      break;
    case "clock":
      state.clockReset.set(CURRENT, entry.at, seq);
      break;
    case "submission":
      state.bases.set(String(seq), entry.data.base, seq);
      break;
    case "policy":
      // A policy logged by an earlier release lacks the settings that have been added since.
      state.policy.set(CURRENT, withDefaults(entry.data, rulesOf(state)), seq);
      break;
    case "person": {
      const joined = state.people.get(entry.data.handle)?.joined ?? entry.at;
      state.people.set(entry.data.handle, { ...entry.data, joined }, seq);
      break;
    }
    case "shift":
      state.shifts.set(CURRENT, entry.data.role, seq);
      break;
    case "library":
      state.libraries.set(writtenBy(entry).path, entry.measured.keys, seq);
      break;
    case "departure":
      state.people.set(entry.data.handle, undefined, seq);
      break;
    case "consequence":
    case "evidence-file": {
      const { path, sha256 } = writtenBy(entry);
      if (!path || path.startsWith(SNAPSHOTS)) break;
      if (sha256 && !state.knownBytes.get(sha256)) state.knownBytes.set(sha256, path, seq);
      for (const [key, spelt] of spellingsOf(path)) if (!state.spellings.get(key)) state.spellings.set(key, spelt, seq);
      break;
    }
  }
}
