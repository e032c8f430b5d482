import type { Root } from "mdast";
import { type Reading, readMarkdown, type Values } from "../records/markdown/read.ts";
import { namesReferences } from "../records/markdown/typed-numbers.ts";

/**
 * The syntax tree of what is handed in, for any engine: the draft with its numbers filled in, the place of its
 * bibliography, and the appendix. The two texts are read apart, so that nothing left open in a draft hides the appendix.
 */
export function proposalTree(
  draft: string,
  values: Values,
  appendix = "",
): Pick<Reading, "tree" | "warnings" | "excess"> {
  const [body, end] = [readMarkdown(draft, values), readMarkdown(appendix)];
  const children = body.tree.children.toSpliced(bibliographyPlace(body.tree), 0, { type: "bibliography" });
  return {
    tree: {
      type: "root",
      children: [...children, ...(appendix ? [{ type: "pageBreak" as const }] : []), ...end.tree.children],
    },
    warnings: [...body.warnings, ...end.warnings],
    excess: body.excess,
  };
}

/** At the end of the References section, or else of the draft. */
function bibliographyPlace({ children }: Root): number {
  const heading = children.findLastIndex((node) => node.type === "heading" && namesReferences(node));
  const next = children.findIndex((node, index) => index > heading && node.type === "heading");
  return heading < 0 || next < 0 ? children.length : next;
}
