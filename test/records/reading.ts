import { DEFAULT_POLICY } from "../../tools/core/generated/default-policy.ts";
import { type RecordKind, readRecord } from "../../tools/records/record.ts";

export const { limits } = DEFAULT_POLICY;
export const IDEA = "kind: idea\nagent: ada\ntitle: Pulsations\n";
export const SHIFT = "kind: shift\nagent: ada\nrole: R4\n";

export const readFile = (text: string | Uint8Array, kind?: RecordKind) =>
  readRecord("ledger/inbox/a.md", Buffer.from(text), limits, kind);

export const read = (yaml: string, kind?: RecordKind) => readFile(`---\n${yaml}\n---\nBody\n`, kind);

export const rendered = ({ diagnostics }: Pick<ReturnType<typeof read>, "diagnostics">) =>
  diagnostics.map(({ line, level, rule, message, mend }) => `${line} ${level} ${rule}: ${message} ${mend}`).join("\n");
