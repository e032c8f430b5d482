import { searchLab } from "../../observer/search.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { countOf } from "../count.ts";

const MOST_HITS = 1000;

export function run({ dir, args, options }: Call<{ catalogue?: string; count?: string }>): Promise<Reply> {
  const count = countOf("--count", options.count, MOST_HITS);
  return searchLab(openLedger(dir), { query: args.join(" "), catalogue: options.catalogue, count });
}
