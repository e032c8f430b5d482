import type { Element, Root } from "hast";
import { visit } from "unist-util-visit";
import { HEIGHT, WIDTH } from "../report/plot/draw.ts";
import { fileAddress, isPicture } from "./addresses.ts";
import { drawDiagram, svgAddress } from "./diagram.ts";
import type { SiteData } from "./site-data.ts";
import { element } from "./typeset.ts";

/** For a draft, the SVG at an address such as `figure:power`. */
type Figures = ((target: string) => string | undefined) | undefined;

const [MOST_DIAGRAMS, LONGEST_DIAGRAM] = [20, 10_000];
const TOO_MUCH_TO_DRAW = `This diagram is not drawn: a text may have ${MOST_DIAGRAMS}, of ${LONGEST_DIAGRAM} characters each.`;

/** Fills the gaps that `typeset` leaves for diagrams and pictures. `base` is the site's root. */
export async function addPictures(
  siteData: SiteData,
  base: string,
  tree: Root | Element,
  figures?: Figures,
): Promise<void> {
  const diagrams: Element[] = [];
  visit(tree, "element", (node) => {
    if (node.data?.diagram !== undefined) diagrams.push(node);
    if (node.data?.picture) node.children = [pictureOf(siteData, base, node.data.picture)];
    if (node.properties.dataFigure) attachFigure(node, figures);
  });
  for (const [index, node] of diagrams.entries()) {
    const source = node.data?.diagram ?? "";
    const isInBounds = index < MOST_DIAGRAMS && source.length <= LONGEST_DIAGRAM;
    node.children = [isInBounds ? await drawing(source) : caution("p", TOO_MUCH_TO_DRAW)];
  }
}

function pictureOf(siteData: SiteData, base: string, { path, alt }: { path: string; alt: string }): Element {
  const absent = (why: string): Element => caution("span", `The picture ${alt && `“${alt}” `}is not shown: ${why}.`);
  const file = path.startsWith("evidence/") && siteData.state.files.get(path);
  if (!file) return absent(`the ledger's evidence has no ${path}`);
  if (file.redacted) return absent(`an owner has redacted ${path}`);
  if (!siteData.has(path)) return absent(`ledger/${path} is not what the log says that it is`);
  const image = (src: string): Element => element("img", { src, alt: alt || path, dataEvidence: path });
  if (isPicture(path)) return image(base + fileAddress(siteData.state, path));
  if (/\.svg$/i.test(path)) return image(svgAddress(siteData.bytes(path) ?? Buffer.alloc(0)));
  return absent(`a page cannot hold a file such as ${path}`);
}

function attachFigure(node: Element, figures: Figures): void {
  const { dataFigure, title } = node.properties;
  const svg = figures?.(String(dataFigure));
  const picture = { className: ["plot"], alt: String(title || dataFigure), width: WIDTH, height: HEIGHT };
  if (svg) Object.assign(node, element("img", { ...picture, src: svgAddress(Buffer.from(svg)) }));
}

async function drawing(source: string): Promise<Element> {
  const picture = await drawDiagram(source);
  if (!picture) return caution("p", "This diagram could not be drawn.");
  const image = element("img", { ...picture, className: ["drawing"], alt: "A diagram, drawn from the source below" });
  return element("div", { className: ["scroll"], tabIndex: 0 }, [image]);
}

function caution(tagName: string, value: string): Element {
  return element(tagName, { className: ["caution"] }, [{ type: "text", value }]);
}
