// The PDF that an idea's page links to. Each takes far longer than a page, so only ready proposals have one.
import { draftPath, type Idea } from "../conveyor/state.ts";
import { GatebookError } from "../core/diagnostic.ts";
import { draftPdf } from "../exporter/draft-pdf.ts";
import { hasTypst } from "../exporter/typst/compiler.ts";
import type { SiteData } from "./site-data.ts";

export function pdfAddress(siteData: SiteData, { id, lifecycle }: Idea): string | undefined {
  return lifecycle === "proposal-ready" && siteData.has(draftPath(id)) && hasTypst()
    ? `proposals/${id}.pdf`
    : undefined;
}

/** In the preset's template, since the site shows only what the log vouches for. No draft may stop the build. */
export function proposalPdf(siteData: SiteData, idea: Idea): Buffer {
  const ledger = { state: siteData.state, read: (path: string) => siteData.bytes(path) };
  try {
    return draftPdf(ledger, idea, siteData.text(draftPath(idea.id)) ?? "").pdf;
  } catch (error) {
    if (!(error instanceof GatebookError)) throw error;
    return draftPdf(
      ledger,
      idea,
      `This draft could not be typeset. \`gatebook export ${idea.id} --format pdf\` says why.`,
    ).pdf;
  }
}
