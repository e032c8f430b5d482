// What each path under `ledger/` is, and so who may write it.

import { PORTFOLIO_ROLES, ROLE_NAMES } from "../conveyor/roles.ts";
import type { Problem } from "../core/diagnostic.ts";
import { LEDGER_SUBJECT } from "../core/ids.ts";
import { TURN_ROLES } from "../referee/turn.ts";

/** The kinds of change that a path alone determines. */
export type PlaceKind =
  | "policy"
  | "library"
  | "fact-schema"
  | "person"
  | "brief"
  | "housekeeping"
  | "evidence-file"
  | "coverage"
  | "revision"
  | "draft";

export type Place =
  | { kind: PlaceKind; subject: string; name: string }
  | { kind: "inbox" | "signature" }
  | { kind: "forbidden"; problem: Problem };

const PLACES: [PlaceKind, RegExp][] = [
  ["policy", /^ledger\.yaml$/],
  ["person", /^people\/([a-z0-9][a-z0-9_-]{0,38})\.md$/],
  ["brief", new RegExp(`^roles/(${[...ROLE_NAMES, ...PORTFOLIO_ROLES, ...TURN_ROLES].join("|")})\\.md$`)],
  ["housekeeping", /^(\.gitattributes|\.gitignore|inbox\/\.gitkeep)$/],
  ["fact-schema", /^facts\/([a-z0-9][a-z0-9_.-]{0,63}@[0-9][0-9.]{0,15})\.yaml$/],
  ["library", /^library\/([a-z0-9][a-z0-9_.-]{0,99})\.json$/],
  ["evidence-file", /^evidence\/(?!snapshots\/)./],
  ["coverage", /^coverage\.md$/],
  ["revision", /^ideas\/(I\d{3,})\/idea\.md$/],
  ["draft", /^ideas\/(I\d{3,})\/draft\.md$/],
];

/** Why a path is not in any write set, and where its content belongs. The first match counts. */
const FORBIDDEN: [RegExp, string, string][] = [
  [
    /^log\//,
    "only the reducer writes the log",
    "Undo an edit with `git restore --staged --worktree`. If a `git reset` has left a landing's files behind, put them all aside with `git stash push --all -- ledger`.",
  ],
  [
    /^evidence\/snapshots\//,
    "the reducer keeps fetched pages here",
    "Put your own files elsewhere under ledger/evidence/.",
  ],
  [
    /(^|\/)(README|GRAVEYARD|TRUST_TABLE)\.md$/,
    "this is a view, which the reducer writes",
    "Undo the change with `git restore`.",
  ],
  [
    /^inbox\//,
    "the inbox takes only Markdown records, in no subfolder",
    "Save a record as ledger/inbox/<name>.md, and data under ledger/evidence/.",
  ],
  [
    /^people\//,
    "a person's file is people/<handle>.md",
    "Rename it, with a handle of lower-case letters, digits and dashes.",
  ],
  [
    /^library\//,
    "the library holds files that `gatebook add` writes",
    "Move it out, and run `gatebook add <the file>`.",
  ],
  [/^facts\//, "a fact schema is facts/<name>@<version>.yaml", "Rename it in lower case, such as facts/galaxy@1.yaml."],
  [/^roles\//, "a brief is roles/<role>.md", `Name it after one of ${ROLE_NAMES.join(", ")}.`],
  [
    /^(ideas|threads|shifts|portfolio|acts|sources|references|signals|decisions|outcomes)\//,
    "the reducer files records here, and they never change",
    "Put a new record in ledger/inbox/, and remove this one; or undo an edit with `git restore --staged --worktree`.",
  ],
  [
    /^/,
    "the ledger has no place for this file",
    "Put a record in ledger/inbox/, and anything else under ledger/evidence/.",
  ],
];

export function placeOf(path: string): Place {
  const unportable = spellingFault(path);
  if (unportable) return forbidden(unportable, "Rename it, with letters, digits, dots and dashes.", "file-name");
  if (/^inbox\/[^/]+\.md$/i.test(path)) return { kind: "inbox" };
  if (/^inbox\/[^/]+\.sig$/.test(path)) return { kind: "signature" };
  for (const [kind, pattern] of PLACES) {
    const match = pattern.exec(path);
    const name = match?.[1] ?? "";
    if (match) return { kind, name, subject: kind === "revision" || kind === "draft" ? name : LEDGER_SUBJECT };
  }
  const [, message = "", mend = ""] = FORBIDDEN.find(([pattern]) => pattern.test(path)) ?? [];
  return forbidden(message, mend, "write-set");
}

/** A path and each folder above it, keyed as a file system that ignores case sees them. Folders end in a slash. */
export function spellingsOf(path: string): [key: string, spelt: string][] {
  const parts = path.split("/");
  return parts.map((_, index) => {
    const spelt = parts.slice(0, index + 1).join("/");
    return [spelt.toLowerCase(), index < parts.length - 1 ? `${spelt}/` : spelt];
  });
}

/** Every clone must be able to check the ledger out, on any system, and no file may give git orders. */
function spellingFault(path: string): string | undefined {
  const parts = path.split("/");
  if (/[\p{Cc}\p{Cs}\\<>:"|?*\ufffd]/u.test(path)) return "the name holds a character that some systems cannot store";
  if (path !== path.normalize("NFC")) return "the name is not in Unicode's composed form (NFC)";
  if (new TextEncoder().encode(path).length > 255) return "the path is longer than 255 bytes";
  if (parts.some((part) => /^$|[. ]$/.test(part))) return "a part of the path is empty, or ends in a dot or a space";
  if (parts.some((part) => /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(part))) return "Windows reserves this name";
  const gits = parts.some((part) => /^(\.git|git~\d)/i.test(part.replace(/\p{Cf}/gu, "")));
  return gits && parts[0] === "evidence" ? "git gives this name a meaning of its own" : undefined;
}

function forbidden(message: string, mend: string, rule: string): Place {
  return { kind: "forbidden", problem: { rule, message, mend } };
}
