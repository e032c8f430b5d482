// Mermaid, drawn at build time. A drawing is shown as an image, in which a browser runs no script and fetches nothing.

export interface Picture {
  src: string;
  width: number;
  height: number;
  style: string;
}

/** Its type is 13 pixels or more. A diagram that would have to shrink further than this scrolls instead. */
const LEAST_SCALE = 0.85;

const [PAPER, FILL, LINE, INK] = ["#fcfbf8", "#f3f1ea", "#77736a", "#1e1d1a"];
/** Pale enough to write on. */
const TINTS = ["#b9cfe8", "#f0d49a", "#b5dcc4", "#eebcb4", "#d3c5e6", "#d9d5c9", "#a9dde0", "#e6c2d9"];

/** For light paper only: the page's styles turn a drawing over for the dark. */
const THEME = {
  fontSize: "13px",
  ...{ background: PAPER, edgeLabelBackground: PAPER, clusterBkg: PAPER, mainBkg: FILL },
  ...{ nodeBorder: LINE, clusterBorder: LINE, actorBorder: LINE, taskBorderColor: LINE, lineColor: LINE },
  ...{ textColor: INK, nodeTextColor: INK },
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`pie${index + 1}`, TINTS[index % TINTS.length]])),
  xyChart: { backgroundColor: "transparent", plotColorPalette: "#5f86b3,#a1302a,#1c6647,#7d5500" },
};

/** Undefined for a source that Mermaid cannot read. */
export async function drawDiagram(source: string): Promise<Picture | undefined> {
  const { default: mermaid } = await import("mermaid");
  mermaid.initialize({
    securityLevel: "strict",
    theme: "neutral",
    suppressErrorRendering: true,
    themeVariables: THEME,
    gantt: { useWidth: 760, axisFormat: "%d %b", fontSize: 13, sectionFontSize: 13 },
    flowchart: { nodeSpacing: 16, rankSpacing: 36, padding: 8 },
  });
  const drawn = await mermaid.render("diagram", source).catch(() => undefined);
  const box = /viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"/.exec(drawn?.svg ?? "");
  if (!drawn || !box) return undefined;
  const [width, height] = [Math.ceil(Number(box[1])), Math.ceil(Number(box[2]))];
  const style = `min-width:${Math.round(width * LEAST_SCALE)}px`;
  return { src: svgAddress(Buffer.from(drawn.svg)), width, height, style };
}

/** A data address has no origin, so even an SVG that is opened by itself cannot reach the site. */
export function svgAddress(svg: Buffer): string {
  return `data:image/svg+xml;base64,${svg.toString("base64")}`;
}
