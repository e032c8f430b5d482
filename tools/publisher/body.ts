import type { Element } from "hast";
import { visit } from "unist-util-visit";
import { HEIGHT, WIDTH } from "../report/plot/draw.ts";
import { addressOf, fileAddress, isPicture } from "./addresses.ts";
import { drawDiagram, svgAddress } from "./diagram.ts";
import type { SiteData } from "./site-data.ts";
import { element, htmlOf, type Placement, typeset } from "./typeset.ts";

/** A record's text as HTML, with its diagrams drawn and its evidence linked. `base` is the site's root. */
export async function renderBody(
  siteData: SiteData,
  base: string,
  markdown: string,
  placement: Placement,
): Promise<string> {
  const tree = typeset(markdown, placement);
  const figures: Element[] = [];
  visit(tree, "element", (node) => {
    if (node.data?.diagram !== undefined) figures.push(node);
    if (node.properties.dataEvidence) attachEvidence(siteData, base, node);
    if (node.properties.dataFigure) attachFigure(node, placement);
    if (node.properties.dataRecord) attachRecord(siteData, base, node);
  });
  for (const figure of figures) figure.children.unshift(await drawing(figure.data?.diagram ?? ""));
  return htmlOf(tree);
}

function attachEvidence(siteData: SiteData, base: string, { tagName, properties }: Element): void {
  const path = String(properties.dataEvidence);
  const address = fileAddress(siteData.state, path);
  if (!address || !siteData.has(path)) return;
  if (tagName === "a") properties.href = base + address;
  else if (isPicture(path)) properties.src = base + address;
  else if (/\.svg$/i.test(path)) properties.src = svgAddress(siteData.bytes(path) ?? Buffer.alloc(0));
}

function attachFigure(node: Element, { drawing }: Placement): void {
  const { dataFigure, title } = node.properties;
  const svg = drawing?.(String(dataFigure));
  const picture = { className: ["plot"], alt: String(title || dataFigure), width: WIDTH, height: HEIGHT };
  if (svg) Object.assign(node, element("img", { ...picture, src: svgAddress(Buffer.from(svg)) }));
}

function attachRecord(siteData: SiteData, base: string, { properties }: Element): void {
  const name = String(properties.dataRecord);
  const id = name.endsWith(".md") ? siteData.ideaFrom(name) : name;
  const address = id && addressOf(siteData.state, id);
  if (address) properties.href = base + address;
}

async function drawing(source: string): Promise<Element> {
  const picture = await drawDiagram(source);
  if (picture) {
    const image = element("img", { ...picture, alt: "A diagram, drawn from the source below" });
    return element("div", { className: ["scroll"], tabIndex: 0, dataDrawn: true }, [image]);
  }
  const value = "This diagram could not be drawn.";
  return element("p", { className: ["caution"], dataDrawn: true }, [{ type: "text", value }]);
}
