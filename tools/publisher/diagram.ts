// Mermaid, drawn at build time. A drawing is shown as an image, in which a browser runs no script and fetches nothing.

export interface Picture {
  src: string;
  width: number;
  height: number;
}

const palette = (paper: string, fill: string, line: string, ink: string): string =>
  Object.entries({
    background: paper,
    edgeLabelBackground: paper,
    clusterBkg: paper,
    mainBkg: fill,
    nodeBorder: line,
    clusterBorder: line,
    lineColor: line,
    textColor: ink,
    nodeTextColor: ink,
  })
    .map(([name, colour]) => `--mermaid-${name}:${colour}`)
    .join(";");

const THEME = `<style>svg{${palette("#fcfbf8", "#f3f1ea", "#77736a", "#1e1d1a")}}@media (prefers-color-scheme:dark){svg{${palette("#16171a", "#202226", "#95928a", "#e6e3db")}}}</style>`;

/** Undefined for a source that Mermaid cannot read. */
export async function drawDiagram(source: string): Promise<Picture | undefined> {
  const { default: mermaid } = await import("mermaid");
  mermaid.initialize({
    securityLevel: "strict",
    theme: "neutral",
    suppressErrorRendering: true,
    themeVariables: { fontSize: "13px" },
    flowchart: { nodeSpacing: 16, rankSpacing: 36, padding: 8 },
  });
  const drawn = await mermaid.render("diagram", source).catch(() => undefined);
  const box = /viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"/.exec(drawn?.svg ?? "");
  if (!drawn || !box) return undefined;
  const themed = drawn.svg.replace(/<\/svg>\s*$/, `${THEME}</svg>`);
  return { src: svgAddress(Buffer.from(themed)), width: Math.ceil(Number(box[1])), height: Math.ceil(Number(box[2])) };
}

/** A data address has no origin, so even an SVG that is opened by itself cannot reach the site. */
export function svgAddress(svg: Buffer): string {
  return `data:image/svg+xml;base64,${svg.toString("base64")}`;
}
