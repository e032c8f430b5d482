// The front door: from a question to a PDF, by the same steps as `init`, `add`, `reduce`, `run`, `export` and `serve`.
import { isLive } from "../../conveyor/state.ts";
import { wrongCall } from "../../core/diagnostic.ts";
import { policyOf } from "../../core/state.ts";
import { listed } from "../../core/wording.ts";
import { hasPrice } from "../../engines/prices.ts";
import type { State } from "../../ledger/state.ts";
import { hasDollarCap } from "../../planner/money.ts";
import { accountsOf, spendInWords } from "../../report/spend.ts";
import { ideaStatusOf } from "../../report/status.ts";
import { tryCatalogues } from "../../runner/doctor/catalogues.ts";
import { planOptions } from "../../runner/run.ts";
import { enginesInSight, seatsFor } from "../../setup/engines.ts";
import { writeSettings } from "../../setup/settings.ts";
import { openRepository } from "../../store/branch.ts";
import { now } from "../../store/clock.ts";
import { type Ledger, openLedger } from "../../store/open.ts";
import { knownRun } from "../../store/run-ref.ts";
import { agrees, ask, mayAsk } from "../ask.ts";
import type { Call, Reply } from "../command.ts";
import { countOf } from "../count.ts";
import { choicesOf, demandData, dollarsIn, mindsOf, type StartFlags } from "../start/flags.ts";
import { findLedger, land, landQuestion, makeLedger, type Starting, writeChoices, writeData } from "../start/set-up.ts";
import { termsOf } from "../start/terms.ts";
import { oneLine, print } from "../terminal.ts";
import { run as exportIdea } from "./export.ts";
import { run as work } from "./run.ts";

export async function run({ dir, args, options: flags, json }: Call<StartFlags>): Promise<Reply> {
  const tell = (text: string): void => print(text, json ? process.stderr : process.stdout);
  const starting = { dir, flags, tell, asks: mayAsk(json) && !flags.yes };
  const port = countOf("--port", flags.port, 65535, 0);
  const { root, asked } = await setUp(args, starting);
  const { state } = openLedger(root);
  const ideas = asked ? [asked] : ideasToCarryOn(state);
  const live = state.ideas.values().flatMap((idea) => (ideas.includes(idea.id) && isLive(idea) ? idea.id : []));

  const notStarted = live.length > 0 ? await whyNotStart(root, starting) : undefined;
  if (notStarted) return { json: { root, ideas, started: false }, text: notStarted };
  const server =
    (flags.serve ?? mayAsk(json))
      ? await (await import("../../owner/serve.ts")).serveToOwner({ dir: root, port })
      : undefined;
  if (server)
    tell(
      `The dashboard is at ${server.url} and follows the ledger.\nTo answer and steer from it, open ${server.ownerUrl}`,
    );
  try {
    const worked =
      live.length > 0
        ? await work({ dir: root, args: [], options: { only: live, wake: true, strict: true }, json })
        : undefined;
    const ending = endingOf(openLedger(root), ideas, dir);
    const failed = worked?.failed;
    if (failed) await server?.close();
    else
      for (const signal of server ? ["SIGINT", "SIGTERM", "SIGHUP"] : []) process.once(signal, () => server?.close());
    const serving =
      server && !failed
        ? `The dashboard stays at ${server.url} until Ctrl-C.`
        : "`gatebook today` says what needs you, and `gatebook serve` shows the dashboard.";
    return {
      json: { root, ideas, started: !!worked, ...(worked?.json as object), ...ending.json, url: server?.url },
      text: [worked?.text, ending.text, serving].filter(Boolean).join("\n"),
      failed,
    };
  } catch (error) {
    await server?.close();
    throw error;
  }
}

async function setUp(words: string[], starting: Starting): Promise<{ root: string; asked?: string }> {
  const { dir, flags, asks } = starting;
  const choices = choicesOf(flags);
  for (const choice of choices) seatsFor("owner", choice);
  if (flags.budget !== undefined) dollarsIn(flags.budget);
  mindsOf(flags);
  demandData(dir, flags, words);
  const found = findLedger(dir);
  const question = words.join(" ").trim() || (asks && !found ? await ask("Your question:") : "");
  if (!found && !question)
    throw wrongCall("There is no ledger here, and no question.", 'Run `gatebook start "<your question>"`.');

  const ledger = found ?? (await makeLedger(starting));
  const { root } = ledger;
  await writeChoices(ledger, choices, starting);
  const asked = question ? await landQuestion(root, question, starting) : undefined;
  await writeData(root, asked, starting);
  await land(root, starting);
  return { root, asked };
}

/** The champions, or where there has been none, every idea. New ideas are not sought: that is `run`'s work. */
function ideasToCarryOn(state: State): string[] {
  const open = state.ideas.values().filter((idea) => isLive(idea) || idea.lifecycle === "proposal-ready");
  const champions = open.filter((idea) => idea.contract && isLive(idea));
  return (champions.length > 0 ? champions : open).map(({ id }) => id);
}

/** Says what a run will send and may cost. Gives the reason for not running, if there is one. */
async function whyNotStart(root: string, starting: Starting): Promise<string | undefined> {
  const { asks, tell } = starting;
  const host = openRepository(root);
  const { state } = openLedger(root);
  if (policyOf(state).engines.length === 0) {
    const seen = enginesInSight().map(({ name, seen }) => `--engine ${name} (${seen})`);
    const none =
      "Set a key such as ANTHROPIC_API_KEY, OPENAI_API_KEY, GEMINI_API_KEY or OPENROUTER_API_KEY, and start again. Your question is kept. With no key, docs/tutorial.md shows how to do the work by hand.";
    return `No engine was chosen, so nothing was sent or spent. ${seen.length > 0 ? `Start again with ${listed(seen, "or")}.` : none}`;
  }
  const { engines = [] } = planOptions(state, { root, host }, {});
  for (const engine of hasDollarCap(policyOf(state)) ? engines : []) {
    if (engine.api && !(await hasPrice(engine)))
      throw wrongCall(
        `The price of ${engine.model} is unknown, so it cannot be held to a budget.`,
        "Name the engine again with --price <in>,<out>, in dollars for a million tokens.",
      );
  }
  await offerLibrary(root, starting);
  const latest = openLedger(root).state;
  tell((await termsOf(latest, engines, knownRun(host, latest), now())).join("\n"));
  return asks && !(await agrees("Start?")) ? "Nothing was sent or spent. `gatebook start` carries on." : undefined;
}

async function offerLibrary(root: string, starting: Starting): Promise<void> {
  const ledger = openLedger(root);
  const faults = (await tryCatalogues(ledger.state, openRepository(root))).filter(({ level }) => level !== "ok");
  for (const { message, mend } of faults) starting.tell(oneLine(`${message} ${mend}`));
  const isOffline =
    faults[0]?.level === "missing" && policyOf(ledger.state).catalogues.some(({ name }) => name !== "library");
  if (!isOffline || !starting.asks || !(await agrees("Search only your own library?"))) return;
  writeSettings(ledger, { catalogues: ["library"] });
  await land(root, starting);
}

/** Writes the PDF of each idea that is ready, and says where the others stand. */
function endingOf({ root, state }: Ledger, ids: string[], dir: string): { json: object; text: string } {
  const pdfs: string[] = [];
  const lines = ids
    .flatMap((id) => state.ideas.get(id) ?? [])
    .map((idea) => {
      if (idea.lifecycle === "proposal-ready") {
        const { json, text } = exportIdea({
          dir,
          args: [idea.id],
          options: { format: "pdf", appendix: true },
          json: true,
        });
        pdfs.push((json as { file: string }).file);
        return `${idea.id} is proposal-ready. ${text}`;
      }
      const { wordToOwner } = ideaStatusOf(state, idea, now());
      const standing = wordToOwner
        ? `needs you: ${oneLine(wordToOwner)}`
        : `is ${idea.lifecycle === "seed" ? "still a seed" : idea.lifecycle}`;
      return `${idea.id} ${standing}. \`gatebook why ${idea.id}\` says more${isLive(idea) ? ", and `gatebook start` carries on" : ""}.`;
    });
  const spend = accountsOf(state, knownRun(openRepository(root), state), now()).whole;
  return {
    json: { pdfs, spend },
    text: [...(lines.length > 0 ? lines : ["No idea is open."]), spendInWords(spend).join(" ")]
      .filter(Boolean)
      .join("\n"),
  };
}
