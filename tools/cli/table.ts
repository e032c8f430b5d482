import type { CommandGroup, CommandRow } from "./command.ts";

const AS_OWNER = { "--as <owner>": "the owner who speaks (default: the person with git's address, or the only owner)" };

/** In the order of `--help`. A command's file is loaded only when it runs, so that each pays for its own libraries alone. */
export const COMMAND_GROUPS: CommandGroup[] = [
  {
    task: "Every day",
    commands: [
      {
        usage: "start [question...]",
        summary:
          "take a question to a proposal: make the ledger, set up engines, run, and write the PDF; run again, it carries on",
        options: {
          "--budget <dollars>": "the most that the lab may ever spend",
          "--from <text>": "where the data came from",
          "--minds <agent|family>": "with one provider, `agent` lets fresh agents of one model check each other",
          "--url <address>": "the engine's address, in place of its provider's",
          "--env <variable>": "with --url: the variable that holds its key",
          "--price <in,out>": "the engine's dollars for a million tokens (default: the kept price list's)",
          "--catalogues <names>": "where to look for references, with commas between; `library` needs no network",
          "--preset <field>": "for a new ledger: observing, grant, paper or open-problem",
          "--owner <handle>": "the owner (default: the first word of git's user name)",
          "--yes": "ask nothing at a terminal, and take only what the flags name",
          "--serve": "serve the dashboard (default: at a terminal)",
          "--no-serve": "do not serve it",
          "--port <number>": "the dashboard's port",
        },
        lists: {
          "--data <file>": "a data file, an address to fetch, or a library of references; may be repeated",
          "--engine <name[:family]>":
            "a provider, such as anthropic or openrouter, or an agent CLI, such as claude; may be repeated",
          "--model <name>": "the engine's model (default: its provider's usual one); may be repeated",
        },
        load: () => import("./commands/start.ts"),
      },
      {
        usage: "today",
        summary: "say what needs you, what has changed since you last looked, what it cost, and what runs next",
        options: { "--since <time>": "a date, or an age such as 12h or 3d, in place of your last look" },
        load: () => import("./commands/today.ts"),
      },
      {
        usage: "answer <question> <words...>",
        summary: "answer a worker's question, such as Q001",
        options: AS_OWNER,
        load: () => import("./commands/answer.ts"),
      },
      {
        usage: "steer [idea] [words...]",
        summary: "guide one idea, or with no id the whole lab; with no words, list what stands",
        options: { "--withdraw <id>": "withdraw guidance, an answer, a request or a shift's caveats", ...AS_OWNER },
        load: () => import("./commands/steer.ts"),
      },
      {
        usage: "act <act> <id> <reason...>",
        summary:
          "park, kill, reopen, accept, approve or stand-down an idea; request a change to its draft; dismiss a doubt",
        options: AS_OWNER,
        load: () => import("./commands/act.ts"),
      },
      {
        usage: "init",
        summary: "make a ledger, its first person, its keys and its first commit",
        options: {
          "--owner <handle>": "the first owner (required)",
          "--rules <number>":
            "the rules to start on: 2, which has tests, or 1 (default: 2 when init asks its questions, else 1)",
          "--name <name>": "the owner's name (default: git's)",
          "--email <address>": "the address on the owner's commits (default: git's)",
          "--preset <field>": "gates, sections and briefs for a field: observing, grant, paper or open-problem",
          "--github <id>": "the owner's numeric account id on the forge",
          "--no-workflows":
            "write nothing under .github/ (the default at a terminal, until there is a remote or --github)",
          "--solo": "count each of the owner's model families as a party of its own",
          "--origin <name>": "the log's name in its checkpoints, such as example.org/lab",
        },
        lists: {
          "--agent <name:family>": "an agent of the owner's, such as claude:anthropic; may be repeated",
          "--engine <preset[:family]>":
            "a provider or an agent CLI to run shifts with, such as anthropic, claude or opencode:mistral; may be repeated",
        },
        load: () => import("./commands/init.ts"),
      },
      {
        usage: "new <kind> [words...]",
        summary:
          "write a record to fill in: idea <title>, shift <idea> <role>, source [file] [url], person <handle>, act <act> <id> [reason], champion <idea>, heavy <idea> [task], signal [subject], outcome <decision>, thread <title>, or <kind of post> <thread>",
        options: {
          "--as <agent>": "whose record it is (default: the person with git's address, or the only owner)",
          "--schema <name>": "for a signal: its fact schema (default: the subject's own, or the only one)",
        },
        load: () => import("./commands/new.ts"),
      },
      {
        usage: "add <files...>",
        summary: "add data that you vouch for, an address for the reducer to fetch, or a library of references",
        options: {
          "--from <text>": "where the data came from (required for a file)",
          "--idea <id>": "file it under this idea's evidence",
          "--as <agent>": "whose word it is (default: the person with git's address, or the only owner)",
        },
        load: () => import("./commands/add.ts"),
      },
      {
        usage: "search <words...>",
        summary: "search the lab's catalogues for works to cite",
        options: {
          "--catalogue <name>": "search only this one; library is the ledger's own, and needs no network",
          "--count <count>": "how many hits to show (default: 10)",
        },
        load: () => import("./commands/search.ts"),
      },
      {
        usage: "check [refs...]",
        summary: "say what reduce would do, with no key and no network",
        options: { "--as-owner": "give the refs an owner's rights" },
        load: () => import("./commands/check.ts"),
      },
      {
        usage: "reduce [refs...]",
        summary: "land the working tree's changes, or the given branches in order",
        options: {
          "--as-owner": "give the refs an owner's rights",
          "--from <folder>": "land a scratch copy that `pack --out` made instead, with a worker's rights",
          "--fork": "go on although a reset has dropped entries that this clone signed",
          "--pulls": "land or answer every open pull request instead",
          "--admit <commit>": "with --pulls: give an owner's rights to the pull request with this head",
        },
        load: () => import("./commands/reduce.ts"),
      },
      {
        usage: "status",
        summary: "show where every idea and thread stands",
        load: () => import("./commands/status.ts"),
      },
      {
        usage: "show <id>",
        summary: "show one thing: its history, its anchors and its text",
        options: {
          "--record": "print a thread's signed record, which `verify <file>` checks offline",
          "--transcript": "print what passed between a shift's engine and its model, if this machine ran it",
        },
        load: () => import("./commands/show.ts"),
      },
      {
        usage: "why <id>",
        summary: "say what something rests on, and what it needs next",
        load: () => import("./commands/why.ts"),
      },
      {
        usage: "run",
        summary: "keep the engines working until no cell is left",
        options: {
          "--once": "work one batch, and fill no slot again",
          "--dry-run": "say what would start and what a run may cost, and change nothing",
          "--shifts <count>": "start no more than this many cells",
          "-k, --k <count>": "a fixed number of slots, in place of the adaptive one",
          "--submit": "for a guest: use your own engines, and send the work as pull requests",
          "--wake": "first end every engine's rest or stop, and free the money set aside for lost shifts",
          "--strict": "exit with 1 if work was tried and none landed",
        },
        lists: { "--only <words>": "only these ideas, roles, departments or lanes, such as I001,R4; may be repeated" },
        load: () => import("./commands/run.ts"),
      },
      {
        usage: "serve",
        summary: "show the dashboard on this machine, following the ledger, with buttons to answer and steer",
        options: { "--port <number>": "the port (default: 4321, or a free one)", ...AS_OWNER },
        load: () => import("./commands/serve.ts"),
      },
      {
        usage: "export <idea|matrix|shifts>",
        summary: "hand in a draft as Markdown, LaTeX, DOCX or PDF; or write the matrix or the shifts as CSV",
        options: {
          "--format <format>": "markdown, latex, docx or pdf (default: by the name in --out, or markdown)",
          "--out <file>": "where to write it (default: Markdown and CSV are printed)",
          "--template <file>": "a Typst template (.typ) for a PDF, a pandoc template, or a reference document for DOCX",
          "--bibliography <file>": "the references that the draft cites as [@key]",
          "--pages <count>": "warn if the PDF is longer",
          "--appendix": "add the gates and anchors, under the ledger's checkpoint",
        },
        load: () => import("./commands/export.ts"),
      },
    ],
  },
  {
    task: "Bringing work in",
    commands: [
      {
        usage: "import <path>",
        summary: "turn a folder of Markdown notes, or a CSV or YAML list, into ideas in the inbox",
        options: {
          "--as <agent>": "who proposes them",
          "--hypothesis": "they already state their hypotheses, and skip R2",
          "--title <column>": "the column that holds a table's titles",
          "--private": "also bring private notes, drafts and comments, which are then published for good",
          "--templates": "also bring templates",
        },
        load: () => import("./commands/import.ts"),
      },
      {
        usage: "fmt",
        summary: "put the working tree's changed records in canonical form",
        options: { "--check": "change nothing, and fail if a record is not canonical" },
        load: () => import("./commands/fmt.ts"),
      },
      {
        usage: "sign",
        summary: "sign the working tree's submission with an SSH key",
        options: {
          "--as <agent>": "who signs (default: each agent that the records name)",
          "--key <file>": "the SSH key (default: the registered one, from ~/.ssh or the SSH agent)",
        },
        load: () => import("./commands/sign.ts"),
      },
      {
        usage: "cache <file>",
        summary: "keep an input that is too large for git on this machine, and print the digest that cites it",
        load: () => import("./commands/cache.ts"),
      },
      {
        usage: "replay <file>",
        summary:
          "run a record's results and anchors in the sandbox and fill in what anchors expect, or try one file of code",
        options: {
          "--runtime <name>": "for a file of code: its runtime",
          "--test <name>": "for a file of code: run it as a result for this frozen test",
          "--idea <id>": "with --test: the idea, if the code is not in its folder",
        },
        lists: {
          "--input <path>": "for a file of code: an input; may be repeated",
          "--uses <path>": "with --test: a module that the code imports; may be repeated",
        },
        load: () => import("./commands/replay.ts"),
      },
    ],
  },
  {
    task: "The conveyor",
    commands: [
      {
        usage: "plan",
        summary: "show the next batch of cells; changes nothing",
        options: { "--explain": "give the reason for every cell taken or left", "--k <n>": "plan for this many slots" },
        load: () => import("./commands/plan.ts"),
      },
      {
        usage: "pack <subject> [role]",
        summary: "print one cell's context pack, such as I001 R4, or R0",
        options: {
          "--as <agent>": "who is to work it (default: the first engine's agent that may, or else you)",
          "--out <dir>": "make the cell's scratch copy in this new folder",
        },
        load: () => import("./commands/pack.ts"),
      },
      {
        usage: "simulate",
        summary: "try a policy on a virtual clock with simulated workers, beside two baselines",
        options: {
          "--seeds <n>": "start from this many fresh ideas (default: from this ledger)",
          "--k <n>": "a fixed number of slots (default: adaptive)",
          "--shares <e,p,a>": "the shares of evidence, production and adversarial, such as 55,25,20",
          "--days <n>": "run for this long (default: until an idea is ready, for at most 30 days)",
          "--runs <n>": "how many random seeds to try (default: 5)",
          "--seed <n>": "the first random seed (default: 1)",
        },
        lists: { "--odds <name=chance>": "replace an assumption, such as pass=0.4; may be repeated" },
        load: () => import("./commands/simulate.ts"),
      },
      {
        usage: "doctor",
        summary: "try what a run needs: the key, each engine's smallest call, the sandboxes and the catalogues",
        options: { "--offline": "call no engine and no catalogue, and so spend nothing" },
        load: () => import("./commands/doctor.ts"),
      },
    ],
  },
  {
    task: "Threads and decisions",
    commands: [
      {
        usage: "turn <thread>",
        summary: "give an agent its role, its duties and its context pack in a thread",
        options: { "--as <agent>": "whose turn it is", "--role <role>": "for a person: the role that they choose" },
        load: () => import("./commands/turn.ts"),
      },
      {
        usage: "wait [thread]",
        summary: "block until something in a thread wakes an agent",
        options: { "--as <agent>": "who waits", "--timeout <seconds>": "give up after this long, with exit status 1" },
        load: () => import("./commands/wait.ts"),
      },
      {
        usage: "vote <poll> <yes|no>",
        summary: "write a sealed ballot to the inbox",
        options: { "--as <agent>": "who votes" },
        load: () => import("./commands/vote.ts"),
      },
      {
        usage: "canary <commit|reveal> <plan>",
        summary: "commit to a plan of false claims and true controls, or reveal it",
        options: {
          "--due <date>": "when it will be revealed (default: in 30 days)",
          "--as <owner>": "the owner who speaks",
        },
        load: () => import("./commands/canary.ts"),
      },
      {
        usage: "decide <subject...>",
        summary: "show the constrainer's reasoning on a subject, a correlation, a signal or a decision",
        load: () => import("./commands/decide.ts"),
      },
      {
        usage: "history [subject...]",
        summary: "list everyone's decisions, and what came of them",
        options: {
          "--source <name>": "only those that took a signal from this source, agent, person, family or component",
          "--schema <name>": "only those under this fact schema, with or without its version",
          "--domain <name>": "only those whose schema has this `x-domain`",
          "--success <yes|no>": "only those whose outcome was a success, or a failure",
        },
        load: () => import("./commands/history.ts"),
      },
      {
        usage: "embeddings <compare|switch|undo>",
        summary: "say how far two embedders group signals alike; change to the other one; or change back",
        load: () => import("./commands/embeddings.ts"),
      },
    ],
  },
  {
    task: "Publishing and checking",
    commands: [
      {
        usage: "site",
        summary: "build the dashboard, as static files",
        options: {
          "--out <dir>": "a new or empty folder, or that of an earlier build (required)",
          "--base <path>":
            "the path under which it will be served, such as /lab/, or its whole address, which feeds then link to (default: /)",
        },
        load: () => import("./commands/site.ts"),
      },
      {
        usage: "verify [url|file]",
        summary: "audit the ledger on disk, a published one or a signed thread record, and say what was taken on trust",
        options: {
          "--key <verifier key>": "pin the ledger's key: any that it has had",
          "--since <checkpoint>": "prove that the log was only appended to since this checkpoint file",
          "--replay": "run every anchor again",
        },
        load: () => import("./commands/verify.ts"),
      },
    ],
  },
  {
    task: "Working through a forge",
    commands: [
      {
        usage: "join <url> [folder]",
        summary: "for a guest: clone a ledger, and ask to be registered in it",
        options: {
          "--handle <handle>": "your name in the ledger (default: your login)",
          "--name <name>": "your full name (default: git's)",
        },
        lists: { "--agent <name:family>": "an agent of yours, such as claude:anthropic; may be repeated" },
        load: () => import("./commands/join.ts"),
      },
      {
        usage: "submit",
        summary: "for a guest: push the working tree's changes as a branch, and open the pull request",
        load: () => import("./commands/submit.ts"),
      },
      {
        usage: "workflows",
        summary: "write this version's workflows, and the copy of Gatebook that they install, under .github/",
        load: () => import("./commands/workflows.ts"),
      },
      {
        usage: "job <step>",
        summary: "one job of the workflows: replay, reduce, lease or work",
        options: {
          "--folder <dir>": "where the jobs' artifacts lie",
          "--matrix <json>": "replay, reduce: this batch's work, in place of the pull requests",
          "--admit <commit>": "replay, reduce: give an owner's rights to the pull request with this head",
          "--ticket <text>": "work: one cell of the matrix",
          "--engines <names>": "lease: only these engines, with commas between them",
          "--k <count>": "lease: a fixed number of slots",
          "--minutes <count>": "lease: the longest that a worker's job may last (default: 360, as on a hosted runner)",
          "--strict": "reduce, with --matrix: exit with 1 if none of the batch's work lands",
        },
        load: () => import("./commands/job.ts"),
      },
    ],
  },
  {
    task: "Keys, secrets and other tools",
    commands: [
      {
        usage: "upgrade",
        summary: "move the ledger to the newest rules, saying first what will change",
        options: {
          "--dry-run": "only say what would change",
          "--yes": "do not ask at a terminal",
          "--as <agent>": "the owner (default: the person with git's address, or the only owner)",
        },
        load: () => import("./commands/upgrade.ts"),
      },
      {
        usage: "redact <file>",
        summary: "remove a filed record or evidence file, and keep its hash",
        options: {
          "--reason <text>": "why (required); do not repeat the secret",
          "--as <owner>": "the owner who speaks",
        },
        load: () => import("./commands/redact.ts"),
      },
      {
        usage: "confirm",
        summary: "let keys go to the addresses that a commit from elsewhere has set",
        options: { "--yes": "do not ask" },
        load: () => import("./commands/confirm.ts"),
      },
      {
        usage: "rotate",
        summary: "replace the ledger's keys",
        options: {
          "--lost": "the old keys are lost: an owner signs for the new ones, and `verify` reports a break in custody",
          "--key <file>": "with --lost: the owner's private SSH key (default: the registered one)",
          ...AS_OWNER,
        },
        load: () => import("./commands/rotate.ts"),
      },
      {
        usage: "clock",
        summary: "show this machine's time beside the log's",
        options: { "--trust": "this machine is right: allow its jump forward, or set the log's time back to it" },
        load: () => import("./commands/clock.ts"),
      },
      {
        usage: "mcp",
        summary: "serve this ledger's tools to an agent, over standard input and output",
        options: {
          "--as <agent>": "the one agent for whom it speaks",
          "--owner": "for an owner's assistant: serve today, answer, steer and act instead, with an owner's rights",
        },
        load: () => import("./commands/mcp.ts"),
      },
      {
        usage: "example",
        summary: "replay a model's shifts into an example lab, verify it and serve its dashboard",
        options: {
          "--out <dir>": "where to make it (default: a new scratch folder)",
          "--no-serve": "stop once it verifies",
          "--port <number>": "the dashboard's port",
        },
        load: () => import("./commands/example.ts"),
      },
    ],
  },
];

export const COMMANDS: CommandRow[] = COMMAND_GROUPS.flatMap(({ commands }) => commands);
