import { z } from "zod";
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import { checkAddress } from "../core/named-inputs.ts";
import { shortened } from "../core/wording.ts";
import { searchLab, searchWith } from "../observer/search.ts";
import { download } from "../web/download.ts";
import { textOfPage } from "../web/page-text.ts";
import { type Copy, underLedger } from "./copy.ts";
import { offset, SLICE, sliceOf, tool } from "./tool.ts";

const MIB = 2 ** 20;

export const SEARCH = {
  description: "`gatebook search`: finds published works in this lab's catalogues.",
  input: {
    query: z.string().describe("Some words, such as an author and a topic."),
    catalogue: z.string().optional().describe("Only this one. `library` is the ledger's own."),
  },
};

export const search = tool({
  name: "search",
  ...SEARCH,
  async run(copy, input) {
    const { blind, policy, limits } = copy.manifest;
    const { text, failed } = await (blind
      ? searchWith({ ...policy, seconds: limits.fetchSeconds, library: { files: [], checked: {} } }, new Map(), input)
      : searchLab(copy.ledger(), input));
    return { text: shortened(text, SLICE), failed };
  },
});

export const fetchPage = tool({
  name: "fetch",
  description: "Gives a page from an allowed host as text, or with `save` keeps its bytes as a file.",
  input: {
    url: z.string(),
    save: z.string().optional().describe("A new file under ledger/evidence/, or under scratch/ for a look."),
    offset,
  },
  async run(copy, { url, save, offset }) {
    const bytes = await bytesAt(copy, url);
    if (!save) return sliceOf(textOfPage(bytes) ?? bytes, offset) || "[The page is empty.]";
    const path = copy.write(save, bytes);
    const file = underLedger(path);
    const wrote = `Wrote ${path}, of ${bytes.length} bytes.`;
    if (!file.startsWith("evidence/")) return wrote;
    return (
      `${wrote} It counts as sourced only if the reducer fetches the same bytes. For that, put this beside your ` +
      `record, as ledger/inbox/source-<name>.md:\n---\nkind: source\nagent: ${copy.manifest.agent}\n` +
      `file: ${JSON.stringify(file)}\nurl: ${JSON.stringify(url)}\n---`
    );
  },
});

async function bytesAt({ manifest: { policy, limits } }: Copy, url: string): Promise<Buffer> {
  const { allowedHosts } = policy;
  const mend = `The allowed hosts are: ${shortened(allowedHosts.join(", "), 1000) || "none"}.`;
  checkAddress(url, policy, (problem) => {
    throw new GatebookError({ ...problem, mend });
  });
  const pieces: Uint8Array[] = [];
  const terms = { allowedHosts, bytes: limits.evidenceMiB * MIB, seconds: limits.fetchSeconds };
  const fault = await download(url, terms, (piece) => pieces.push(piece));
  if (fault) throw wrongCall(`${url} cannot be fetched: ${fault}.`, "Correct the address, or ask for less data.");
  return Buffer.concat(pieces);
}
