import { draftPath } from "../conveyor/state.ts";
import { GatebookError } from "../core/diagnostic.ts";
import { policyOf } from "../core/state.ts";
import { counted } from "../core/wording.ts";
import { sha256Hex } from "../log/digest.ts";
import { framed } from "../report/plot/draw.ts";
import { fromRoot } from "../store/log-files.ts";
import type { Ledger } from "../store/open.ts";
import { draftPdf, labsTemplate } from "./draft-pdf.ts";
import { hasTypst } from "./typst/compiler.ts";

/** A sentence for each draft on disk that has not landed. Its pictures may not have landed either. */
export function pageCounts(ledger: Ledger): string[] {
  if (!hasTypst()) return [];
  const limit = policyOf(ledger.state).export.pages;
  const options = {
    template: labsTemplate(ledger),
    standIn: framed(),
    mayShow: (path: string) => !path.split(/[/\\]/).includes(".."),
  };
  return ledger.state.ideas.values().flatMap((idea) => {
    const [file, bytes] = [fromRoot(draftPath(idea.id)), ledger.read(draftPath(idea.id))];
    if (!bytes || sha256Hex(bytes) === idea.draft?.sha256) return [];
    try {
      const { pages } = draftPdf(ledger, idea, bytes.toString(), options);
      const against = limit ? `, ${pages > limit ? "over" : "within"} the limit of ${limit}` : "";
      return `${file} makes a PDF of ${counted(pages, "page")}${against}.`;
    } catch (error) {
      if (!(error instanceof GatebookError)) throw error;
      return `${file} makes no PDF. ${error.message}`;
    }
  });
}
