// What the model is sent. It only grows, which keeps a provider's cache good, until it would outgrow the window. It
// then starts again from the pack and an account of the steps so far: a provider may refuse signed reasoning whose
// history has been edited, and none refuses a fresh start.
import type { ModelMessage, TextPart } from "ai";
import { shortened } from "../core/wording.ts";
import type { ToolCall } from "../engines/transcript.ts";
import type { Answer } from "../worker/tool.ts";
import type { Reply, Request } from "./model.ts";

/** Prose has about four, and tables of numbers fewer. */
const BYTES_A_TOKEN = 3;
/** More than any provider adds around a message, and around the tools. */
const FRAMING = { message: 50, request: 1000 };
/** Anthropic caches up to each mark. The other providers' packages ignore it. */
const CACHED = { anthropic: { cacheControl: { type: "ephemeral" } } };

const STARTED_AGAIN =
  "Your conversation was started again, to fit. Your files are as you left them, so go on from there. " +
  "These were your last steps, oldest first:";

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

export class Conversation {
  #messages: ModelMessage[] = [];
  /** Each step so far, in a line and in full. */
  readonly #steps: { brief: string; full: string }[] = [];
  /** The provider's last count of the input, and the bytes that have been added since. */
  #counted = 0;
  #added = 0;
  #likely = 0;

  constructor(
    private readonly fixed: Omit<Request, "messages">,
    private readonly pack: string,
    /** The tokens that the model can hold. */
    public window: number,
  ) {
    this.startAgain();
  }

  /** A quarter of the window is kept for the reply. */
  get outputRoom(): number {
    return Math.floor(this.window / 4);
  }

  /** The input cannot be more tokens than this, since no token is shorter than a byte. */
  get mostTokens(): number {
    return this.#counted + this.#added;
  }

  get likelyTokens(): number {
    return Math.ceil(this.#likely);
  }

  get isFull(): boolean {
    return this.#messages.length > 1 && this.#likely > this.window - this.outputRoom;
  }

  get isFresh(): boolean {
    return !this.#messages.some(({ role }) => role === "assistant");
  }

  request(): Request {
    const last = this.#messages.at(-1) as ModelMessage;
    const marked = { ...last, providerOptions: { ...last.providerOptions, ...CACHED } };
    return { ...this.fixed, messages: [...this.#messages.slice(0, -1), marked] };
  }

  addReply({ message, text, tokens }: Reply): void {
    if (tokens) [this.#counted, this.#added, this.#likely] = [tokens.inputTokens, 0, tokens.inputTokens];
    // Providers refuse an empty turn, and some refuse two of the user's in a row.
    const turn = message ?? { role: "assistant", content: "(no reply)" };
    this.#messages.push(turn);
    // Reasoning that comes back under a signature counts as input, at its full length.
    this.#added += Math.max(bytesOf(turn), tokens?.outputTokens ?? 0) + FRAMING.message;
    this.#likely += tokens?.outputTokens ?? bytesOf(turn) / BYTES_A_TOKEN;
    if (text.trim()) this.#steps.push({ brief: `You said: ${shortened(text, 300)}`, full: `You said: ${text}` });
  }

  addAnswers(answers: [ToolCall, Answer][]): void {
    const content = answers.map(([{ id, name, input = {} }, { text, failed }]) => {
      const value = this.#clipped(text);
      const called = (room: number): string => `You called ${name} ${shortened(JSON.stringify(input), room)}`;
      this.#steps.push({ brief: `${called(150)}: ${shortened(value, 100)}`, full: `${called(1000)}:\n${value}` });
      const output = { type: failed ? "error-text" : "text", value } as const;
      return { type: "tool-result", toolCallId: id, toolName: name, output } as const;
    });
    this.#add({ role: "tool", content }, content.length);
  }

  tell(text: string): void {
    this.#steps.push({ brief: `You were told: ${shortened(text, 300)}`, full: `You were told: ${text}` });
    const part = { type: "text", text: this.#clipped(text) } as const;
    const last = this.#messages.at(-1);
    if (last?.role !== "user" || typeof last.content === "string") this.#add({ role: "user", content: [part] });
    else {
      last.content.push(part);
      this.#count(bytesOf(part));
    }
  }

  /** Afterwards the input fills at most four fifths of its room, and far less in a large window. */
  startAgain(): void {
    const room = (this.window - this.outputRoom) * BYTES_A_TOKEN * 0.8 - bytesOf(this.fixed);
    const pack = withoutMiddle(this.pack, room * 0.75);
    const steps = this.#recentSteps(Math.min(room - bytesOf(pack), room / 3));
    const content: TextPart[] = [{ type: "text", text: pack, providerOptions: CACHED }];
    if (steps) content.push({ type: "text", text: `${STARTED_AGAIN}\n\n${steps}` });
    this.#messages = [{ role: "user", content }];

    const bytes = bytesOf(this.fixed) + bytesOf(this.#messages);
    const byOldCount = this.#counted ? this.mostTokens + bytesOf(content.slice(1)) : Infinity;
    [this.#counted, this.#added] = [0, Math.min(bytes + FRAMING.request, byOldCount)];
    this.#likely = bytes / BYTES_A_TOKEN;
  }

  /** The newest in full, while they fill no more than two thirds of the room. They are quoted, as a pack's data is. */
  #recentSteps(room: number): string {
    const kept: string[] = [];
    let [left, isRecent] = [room, true];
    for (const { brief, full } of this.#steps.toReversed()) {
      isRecent &&= left - bytesOf(full) > room / 3;
      const quoted = (isRecent ? full : brief).replace(/^/gm, "> ");
      left -= bytesOf(quoted);
      if (left < 0) break;
      kept.unshift(quoted);
    }
    return kept.join("\n\n");
  }

  /** In a small window, one answer must not crowd out the rest. */
  #clipped(text: string): string {
    const [bytes, most] = [Buffer.from(text), Math.floor((this.window * BYTES_A_TOKEN) / 8)];
    if (bytes.length <= most) return text;
    return `${bytes.toString("utf8", 0, most)}\n[Cut to fit. Where the tool takes an offset, add ${most} to it for more.]`;
  }

  #add(message: ModelMessage, parts = 1): void {
    this.#messages.push(message);
    this.#count(bytesOf(message), parts);
  }

  #count(bytes: number, parts = 1): void {
    this.#added += bytes + parts * FRAMING.message;
    this.#likely += bytes / BYTES_A_TOKEN;
  }
}

/** A pack opens with the task and the brief, and a refusal stands at its end. */
function withoutMiddle(pack: string, room: number): string {
  const bytes = Buffer.from(pack);
  if (bytes.length <= room) return pack;
  const [head, tail] = [0.85, 0.15].map((share) => Math.max(0, Math.floor(room * share))) as [number, number];
  const gap = `[The pack is cut here to fit. Read the rest in PACK.md, from offset ${head}.]`;
  // The tail starts at a line, so that quoted data keeps its mark.
  const end = bytes.toString("utf8", bytes.length - tail).replace(/^.*/, "");
  return `${bytes.toString("utf8", 0, head)}\n\n${gap}\n${end}`;
}
