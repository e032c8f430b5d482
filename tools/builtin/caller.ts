// Gets the model's next reply, within the allowance and the time, through whatever errors can be got over.
import { setTimeout as sleep } from "node:timers/promises";
import { FAILURE_KINDS } from "../core/work.ts";
import { type Meaning, meaningOf } from "../engines/provider-errors.ts";
import type { Charge, Note } from "../engines/transcript.ts";
import type { Account } from "./account.ts";
import type { Conversation } from "./conversation.ts";
import type { Model, Reply, Request, Response } from "./model.ts";
import { failed, type Outcome, Stop } from "./outcome.ts";

/** In tokens. Below `least`, a reply could not hold a record. OpenAI takes no limit under `probe`. */
const OUTPUT = { probe: 16, least: 1000, first: 16_000, most: 64_000 };
const RETRIES = 6;
/** In seconds. A longer wait is better spent resting the engine, with its slot free. */
const LONGEST_WAIT = 120;
const SMALLEST_WINDOW = 3000;
/** The calls that it takes to finish a record and check it. */
const LAST_CALLS = 4;

export class Caller {
  #output = OUTPUT.first;
  #mostOutput = OUTPUT.most;
  /** The longest reply that has passed its limit. A provider that does that once may do it again. */
  #overrun = 0;

  constructor(
    private readonly model: Model,
    private readonly account: Account,
    private readonly note: Note,
    private readonly seconds: number,
  ) {}

  get secondsLeft(): number {
    return this.seconds - process.uptime();
  }

  get isShortOfTime(): boolean {
    return this.secondsLeft < this.seconds / 5;
  }

  async isShortOfMoney({ mostTokens }: Conversation): Promise<boolean> {
    const { dollars } = await this.account.worstCase(mostTokens, 2 * OUTPUT.least);
    return this.account.left < Math.max(LAST_CALLS * (dollars ?? 0), this.account.allowance / 10);
  }

  /** The smallest call there is, tried once. */
  async probe(): Promise<Outcome> {
    const request: Request = { tools: [], messages: [{ role: "user", content: "Say OK." }] };
    const response = await this.#call(request, 100, await this.#affordable(100, OUTPUT.probe));
    // A reasoning model may spend so small a limit on thought, which some servers report as an error.
    if (!("error" in response) || /output limit was reached/.test(response.error.message))
      return { said: "The model answered." };
    throw stopFor(meaningOf(response.error, Date.now()), response.error.message);
  }

  async next(conversation: Conversation): Promise<Reply> {
    for (let retries = 0; ; ) {
      if (conversation.isFull) this.#startAgain(conversation);
      const { mostTokens } = conversation;
      const limit = await this.#affordable(mostTokens, Math.min(this.#output, conversation.outputRoom));
      const response = await this.#call(conversation.request(), mostTokens, limit);
      if (!("error" in response)) {
        if (response.ended === "too-long") this.#output = Math.min(2 * this.#output, this.#mostOutput);
        return response;
      }
      const { message } = response.error;
      const meaning = meaningOf(response.error, Date.now());
      if (meaning.kind === "malformed") return { text: "", reasoning: "", calls: [], ended: "malformed" };
      if (meaning.kind === "busy") await this.#wait(meaning, retries++, message);
      else if (!this.#adapts(meaning, conversation, limit)) throw stopFor(meaning, message);
    }
  }

  async #affordable(inputTokens: number, wanted: number): Promise<number> {
    const affordable = await this.account.affordableOutput(inputTokens);
    if (affordable >= Math.max(Math.min(OUTPUT.least, wanted), this.#overrun)) return Math.min(affordable, wanted);
    throw new Stop({ said: "Stopped: one more call could pass the allowance.", cutOff: "money" });
  }

  async #call(request: Request, inputTokens: number, limit: number): Promise<Response> {
    const worstCase = await this.account.worstCase(inputTokens, limit);
    this.account.reserve(worstCase);
    const response = await this.model(request, limit);
    if ("error" in response) {
      this.account.settle(response.isFree ? undefined : worstCase);
      this.note({ type: "fault", text: response.error.message });
      return response;
    }
    const { text, reasoning, calls, tokens, dollars } = response;
    const charge: Charge = tokens ? await this.account.priced(tokens, dollars) : worstCase;
    this.account.settle(charge);
    if (charge.tokens.outputTokens > limit) this.#overrun = Math.max(this.#overrun, charge.tokens.outputTokens);
    this.note({ type: "reply", text, reasoning, calls, ...charge });
    return response;
  }

  async #wait({ seconds: named }: Meaning, retries: number, message: string): Promise<void> {
    // Without the random part, workers that were turned away together would come back together.
    const seconds = named ?? 2 ** retries * (0.5 + Math.random() / 4);
    if (retries >= RETRIES || seconds > Math.min(LONGEST_WAIT, this.secondsLeft - 5))
      throw stopFor({ kind: "busy", seconds: named }, message);
    await sleep(seconds * 1000);
  }

  /** Whether it has changed the request so that it may be taken. Each change can be made only a few times. */
  #adapts({ kind }: Meaning, conversation: Conversation, limit: number): boolean {
    if (kind === "output-limit" && limit > 2 * OUTPUT.least) {
      this.#mostOutput = Math.floor(limit / 2);
      this.#output = this.#mostOutput;
      return true;
    }
    if (kind === "too-long") {
      conversation.window = Math.floor(0.75 * Math.min(conversation.window, conversation.likelyTokens + limit));
      if (conversation.window < SMALLEST_WINDOW) return false;
    } else if (kind !== "rejected" || conversation.isFresh) return false;
    this.#startAgain(conversation);
    return true;
  }

  #startAgain(conversation: Conversation): void {
    conversation.startAgain();
    this.note({ type: "restart", text: `The conversation starts again, within ${conversation.window} tokens.` });
  }
}

/** A text that the provider's filter blocks is the cell's trouble, and no failure of the engine. */
function stopFor({ kind, seconds }: Meaning, message: string): Stop {
  const said = `The provider's call failed: ${message}`;
  if (kind === "blocked") return new Stop({ said });
  const failure = FAILURE_KINDS.find((each) => each === kind);
  return failure ? failed(failure, said, seconds) : failed("setup", said);
}
