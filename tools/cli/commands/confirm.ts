import { destinationsOf } from "../../core/destinations.ts";
import { policyOf } from "../../core/state.ts";
import { openRepository } from "../../store/branch.ts";
import { confirm, isConfirmed } from "../../store/confirmed.ts";
import { openLedger } from "../../store/open.ts";
import { agrees, mayAsk } from "../ask.ts";
import type { Call, Reply } from "../command.ts";
import { oneLine, print } from "../terminal.ts";

export async function run({ dir, options, json }: Call<{ yes?: boolean }>): Promise<Reply> {
  const { root, state } = openLedger(dir);
  const repository = openRepository(root);
  const waiting = destinationsOf(policyOf(state)).filter((each) => !isConfirmed(repository, each));
  if (waiting.length === 0) return { json: { confirmed: [], waiting }, text: "Nothing waits to be confirmed." };

  const list = [
    "Commits from elsewhere have changed where your keys go:",
    ...waiting.map((each) => `  ${oneLine(each)}`),
  ];
  const asks = !options.yes && mayAsk(json);
  if (asks) print(list.join("\n"));
  const isAgreed = options.yes || (asks && (await agrees("Do you trust all of these with those keys?")));
  if (isAgreed) confirm(repository, waiting);
  const ending = isAgreed
    ? "Confirmed, for this clone."
    : "Nothing was confirmed. `gatebook confirm --yes` lets them through.";
  return {
    json: isAgreed ? { confirmed: waiting, waiting: [] } : { confirmed: [], waiting },
    text: [...(asks ? [] : list), ending].join("\n"),
    failed: !isAgreed,
  };
}
