import { join } from "node:path";
import { blankOutcome, blankSignal } from "../../consensus/blank.ts";
import { poolOf, type Schema } from "../../consensus/state.ts";
import { blankShift, blankSource } from "../../conveyor/blank.ts";
import { milestoneServed } from "../../conveyor/milestones.ts";
import { ROLE_NAMES } from "../../conveyor/roles.ts";
import { GatebookError, wrongCall } from "../../core/diagnostic.ts";
import { parseId } from "../../core/ids.ts";
import { own } from "../../core/json.ts";
import { unknownId } from "../../core/lookup.ts";
import { listed } from "../../core/wording.ts";
import { writeRecord } from "../../records/record.ts";
import { type BlankKind, blankPost, POST_FIELDS } from "../../referee/blank.ts";
import { isPerson, turnOf } from "../../referee/turn.ts";
import { ACTS } from "../../report/owner-acts.ts";
import { agentFor, blankPerson, HANDLE, nextInboxPath, writeNew } from "../../store/blank.ts";
import { now } from "../../store/clock.ts";
import { fromRoot } from "../../store/log-files.ts";
import { type Ledger, openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { authorNamed, threadNamed } from "../named.ts";

type Blank = (
  ledger: Ledger,
  words: string[],
  as: string | undefined,
  schema?: string,
) => { path: string; text: string };

const KINDS: Record<string, Blank> = {
  idea(ledger, words, as) {
    const title = words.join(" ").trim();
    const text = writeRecord({ kind: "idea", agent: agentFor(ledger, as), title }, "");
    return { path: nextInboxPath(ledger.root, title || "idea"), text };
  },

  shift(ledger, words, as) {
    const role = ROLE_NAMES.find((name) => words.some((word) => word.toLowerCase() === name.toLowerCase()));
    const [idea, ...rest] = words.filter((word) => word.toLowerCase() !== role?.toLowerCase());
    if (!role || rest.length > 0 || (role !== "R0" && !idea)) throw usage("shift <idea> <role>", ROLE_NAMES);
    const subject = role === "R0" || !idea ? undefined : ideaNamed(ledger, idea);
    const named = ledger.state.ideas.get(subject ?? "");
    const serves = named && milestoneServed(ledger.state, named, role)?.name;
    const text = blankShift(agentFor(ledger, as), subject, role, ledger.state, serves);
    return { path: nextInboxPath(ledger.root, `${subject ?? "coverage"} ${role}`), text };
  },

  source(ledger, [file, url, ...rest], as) {
    if (rest.length > 0) throw usage("source [file] [url]", ["a path under evidence/"]);
    const text = blankSource(agentFor(ledger, as), file, url);
    return { path: nextInboxPath(ledger.root, `source ${file ?? ""}`), text };
  },

  champion(ledger, [name, ...rest], as) {
    if (!name || rest.length > 0) throw usage("champion <idea>", ["an idea's id"]);
    const idea = ideaNamed(ledger, name);
    const milestones = (["promoted", "proposal-ready"] as const).map((condition) => ({ condition, by: "" }));
    const text = writeRecord({ kind: "champion", agent: agentFor(ledger, as), idea, milestones }, "");
    return { path: nextInboxPath(ledger.root, `champion ${idea}`), text };
  },

  heavy(ledger, [name, ...task], as) {
    if (!name) throw usage("heavy <idea> [task]", ["an idea's id"]);
    const idea = ideaNamed(ledger, name);
    const text = writeRecord({ kind: "heavy", agent: agentFor(ledger, as), idea, task: task.join(" ") }, "");
    return { path: nextInboxPath(ledger.root, `heavy ${idea}`), text };
  },

  signal(ledger, words, as, named) {
    const subject = words.join(" ").trim().normalize() || null;
    const text = blankSignal(agentFor(ledger, as), schemaFor(ledger, subject, named), { subject });
    return { path: nextInboxPath(ledger.root, `signal ${subject ?? ""}`), text };
  },

  outcome(ledger, [typed, ...rest], as) {
    if (!typed || rest.length > 0) throw usage("outcome <decision>", ["a decision's id"]);
    const id = parseId(typed)?.id ?? typed;
    if (!ledger.state.decisions.get(id)) throw new GatebookError(unknownId(ledger.state, "D", id));
    return { path: nextInboxPath(ledger.root, `outcome ${id}`), text: blankOutcome(agentFor(ledger, as), id) };
  },

  thread(ledger, words, as) {
    const title = words.join(" ").trim();
    const text = writeRecord({ kind: "thread", agent: agentFor(ledger, as), title }, "");
    return { path: nextInboxPath(ledger.root, title || "thread"), text };
  },

  ...Object.fromEntries(Object.keys(POST_FIELDS).map((kind) => [kind, blankOfPost(kind as BlankKind)])),

  person(_, [handle = "", ...rest]) {
    if (!HANDLE.test(handle) || rest.length > 0) throw usage("person <handle>", ["letters", "digits", "dashes"]);
    return { path: `people/${handle.toLowerCase()}.md`, text: blankPerson(handle) };
  },

  act(ledger, [first = "", second = "", ...reason], as) {
    const [word, id] = parseId(first) ? [second, first] : [first, second];
    const act = ACTS.find((name) => name === word.toLowerCase());
    const target = parseId(id);
    if (!act || target?.letter !== (act === "dismiss" ? "F" : "I"))
      throw usage("act <act> <idea or finding> [reason]", ACTS);
    const finding = act === "dismiss" ? ledger.state.findings.get(target.id) : undefined;
    if (act === "dismiss" && !finding) throw new GatebookError(unknownId(ledger.state, "F", target.id));
    const about = { idea: finding?.idea ?? ideaNamed(ledger, id), finding: finding?.id };
    const text = writeRecord({ kind: "act", agent: agentFor(ledger, as), act, ...about, reason: reason.join(" ") }, "");
    return { path: nextInboxPath(ledger.root, `${act} ${target.id}`), text };
  },
};

export function run({ dir, args: [kind = "", ...words], options }: Call<{ as?: string; schema?: string }>): Reply {
  const blank = own(KINDS, kind.toLowerCase());
  if (!blank) throw usage("<kind>", Object.keys(KINDS));
  const ledger = openLedger(dir);
  const { path, text } = blank(ledger, words, options.as, options.schema);
  writeNew(ledger.root, path, text);
  const file = fromRoot(path);
  return {
    json: { file, path: join(ledger.root, file) },
    text: `Wrote ${file}\nFill it in, then run \`gatebook check\`.`,
  };
}

/** An idea's id, or the file name of one that waits in the inbox. */
function ideaNamed({ state, read }: Ledger, name: string): string {
  const id = parseId(name)?.id;
  if (id && state.ideas.get(id)) return id;
  if (!id && (read(`inbox/${name}`) ?? read(`inbox/${name}.md`))) return name;
  throw new GatebookError(unknownId(state, "I", id ?? name));
}

/** The one that is named, or else the one under which the subject stands, or else the only one. */
function schemaFor({ state }: Ledger, subject: string | null, named: string | undefined): Schema {
  const all = state.factSchemas.values();
  const wanted = named?.toLowerCase() ?? state.decisions.get(state.standing.get(poolOf({ subject })) ?? "")?.schema;
  const fitting = all.filter(({ name }) => !wanted || name === wanted || name.startsWith(`${wanted}@`));
  const found = wanted || fitting.length === 1 ? fitting.at(-1) : undefined;
  if (found) return found;
  const names = all.map(({ name }) => name);
  const add = "a new file in ledger/facts/ with `gatebook reduce`.";
  throw wrongCall(
    named ? `No fact schema ${named} has landed.` : "A signal needs a fact schema.",
    all.length ? `Give --schema with ${listed(names, "or")}, or first land ${add}` : `First land ${add}`,
  );
}

function usage(form: string, choices: readonly string[]): GatebookError {
  return wrongCall(
    "That is not a record that `new` can write.",
    `Run \`gatebook new ${form}\`, with ${listed(choices, "or")}.`,
  );
}

function blankOfPost(kind: BlankKind): Blank {
  return (ledger, [typed = ""], as) => {
    const [thread, by] = [threadNamed(ledger, typed), authorNamed(ledger, as)];
    const role = isPerson(by) ? null : turnOf(ledger.state, thread, by, now()).role;
    const text = blankPost(kind, by.agent, thread.id, role, ledger.state.posts.get(thread.id) ?? thread.id);
    return { path: nextInboxPath(ledger.root, `${thread.id} ${kind}`), text };
  };
}
