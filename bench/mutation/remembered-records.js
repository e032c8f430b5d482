// Stands in for tools/records/record.ts, which is not mutated. Without it, half of a run goes on parsing the same YAML.
import { readRecord as read, writeRecord as write } from "../../tools/records/record.ts";

export * from "../../tools/records/record.ts";

function remembering(work) {
  const results = new Map();
  return (...args) => {
    const key = JSON.stringify(
      args.map((arg) => (arg instanceof Uint8Array ? Buffer.from(arg).toString("latin1") : arg)),
    );
    if (!results.has(key)) results.set(key, work(...args));
    return results.get(key);
  };
}

const readOnce = remembering(read);
export const writeRecord = remembering(write);

export function readRecord(...args) {
  const { record, diagnostics } = readOnce(...args);
  return { record: record && { ...record, data: structuredClone(record.data) }, diagnostics: [...diagnostics] };
}
