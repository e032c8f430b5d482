// `start`'s flags, checked before anything is written.
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { wrongCall } from "../../core/diagnostic.ts";
import type { Price } from "../../core/generated/types.ts";
import { choiceIn, type EngineChoice } from "../../setup/engines.ts";

export type StartFlags = Partial<
  Record<"owner" | "preset" | "from" | "budget" | "url" | "env" | "price" | "minds" | "catalogues" | "port", string>
> &
  Partial<Record<"data" | "engine" | "model", string[]>> & { serve?: boolean; yes?: boolean };

export function choicesOf({ engine = [], model: models, url, env, price }: StartFlags): EngineChoice[] {
  if ((models ?? url ?? env ?? price) !== undefined && engine.length !== 1)
    throw wrongCall(
      "--model, --url, --env and --price describe one engine.",
      "Give exactly one --engine, and run `start` again for the next.",
    );
  return engine.map((flag) => ({
    ...choiceIn(flag),
    models,
    url,
    env: env ? [env] : undefined,
    price: priceOf(price),
  }));
}

/** `20`, `$20` and `12.50` are amounts. `1,000` could be one dollar or a thousand, so it is none. */
export function dollarsIn(typed: string, what = "--budget"): number {
  const amount = /^\$?\s*(\d+\.?\d*|\.\d+)\s*(\$|usd)?$/i.exec(typed.trim())?.[1];
  if (amount === undefined)
    throw wrongCall(`${what} takes dollars, not "${typed}".`, "Give a number with no comma, such as 20 or 12.50.");
  return Number(amount);
}

export function mindsOf({ minds }: StartFlags): string | undefined {
  const word = minds?.toLowerCase();
  if (word === undefined || word === "agent" || word === "family") return word;
  throw wrongCall(`--minds takes agent or family, not "${minds}".`, "With one provider, give --minds agent.");
}

/** `--data *.csv` gives the flag its first file only. The others come as `words`, and would be taken for the question. */
export function demandData(dir: string, { data = [] }: StartFlags, words: readonly string[]): void {
  const isAddress = (typed: string): boolean => /^https?:\/\//i.test(typed);
  const isFile = (typed: string): boolean => existsSync(resolve(dir, typed)) && statSync(resolve(dir, typed)).isFile();
  const absent = data.find((typed) => !isAddress(typed) && !isFile(typed));
  if (absent !== undefined) {
    const message = existsSync(resolve(dir, absent)) ? `${absent} is not a file.` : `There is no file ${absent}.`;
    throw wrongCall(message, "Give --data a file, or an address. Repeat it for each one.");
  }
  const stray = words.find((word) => isFile(word) || (data.length > 0 && isAddress(word) && !/\s/.test(word)));
  if (stray !== undefined)
    throw wrongCall(
      `${stray} names data, and stands where the question goes.`,
      "Give each file or address a --data of its own, and put the question in quotes.",
    );
}

function priceOf(typed: string | undefined): Price | undefined {
  if (typed === undefined) return undefined;
  const [input, output, ...rest] = typed.split(/[,/]/).map((part) => dollarsIn(part, "--price"));
  if (input !== undefined && output !== undefined && rest.length === 0) return { input, output };
  throw wrongCall("--price takes two amounts.", "Give the dollars for a million tokens in and out, such as 0.5,2.");
}
