// A worker's control is often the data with one column changed. Where the data may not be kept here, only those cells are.
export const CHANGES = ".changes.json";

const partsOf = (text) => text.split(/([\s,;]+)/);

/** Undefined if `text` does not have the shape of `data`. A cell that was only moved is given by its place in `data`. */
export function changesFrom(data, text) {
  const [before, after] = [partsOf(data), partsOf(text)];
  if (before.length !== after.length) return undefined;
  const moved = (part) => (before.includes(part) ? before.indexOf(part) : part);
  return Object.fromEntries(after.flatMap((part, index) => (part === before[index] ? [] : [[index, moved(part)]])));
}

export function withChanges(data, changes) {
  const before = partsOf(data);
  return before
    .map((part, index) => (typeof changes[index] === "number" ? before[changes[index]] : (changes[index] ?? part)))
    .join("");
}
