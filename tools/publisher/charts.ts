// Charts, as SVG at build time. They take their colours from the page's styles, and hold no contributor's text.
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";

export interface Point {
  at: string;
  value: number;
}

export interface Bar {
  slot: string;
  start: string;
  end: string;
  subject: string;
  role: string;
  /** The name of a colour in the page's styles. */
  colour: string;
  hollow: boolean;
}

const { document } = parseHTML("<!doctype html><html></html>");

function draw(description: string, options: Plot.PlotOptions): string {
  const svg = Plot.plot({ document, className: "plot", marginLeft: 36, marginRight: 24, ...options });
  for (const part of svg.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
  svg.querySelector("style")?.remove();
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", description);
  return svg.outerHTML;
}

const LEAST_SPAN_MS = 60_000;

/** A line that keeps its last value until `until`. It lasts at least a minute, since an axis needs two ends. */
function stepsOf(points: Point[], until: string): { x: Date; y: number }[] {
  const steps = points.map(({ at, value }) => ({ x: new Date(at), y: value }));
  const end = new Date(Math.max(Date.parse(until), Number(steps[0]?.x) + LEAST_SPAN_MS));
  return [...steps, ...steps.slice(-1).map(({ y }) => ({ x: end, y }))];
}

const DAY_MS = 86_400_000;

/** Plot's own ticks suit days. Within a few days they have a twelve-hour clock, which nothing else on the site has. */
function clockTicks(times: Date[]): ((tick: Date, index: number) => string) | undefined {
  const span = times.reduce((most, time) => Math.max(most, Math.abs(+time - +(times[0] ?? time))), 0);
  if (span > 4 * DAY_MS) return undefined;
  return (tick, index) => {
    const [day, clock] = [tick.toISOString().slice(0, 10), tick.toISOString().slice(11, span < 600_000 ? 19 : 16)];
    return index === 0 || clock === "00:00" ? `${clock}\n${day}` : clock;
  };
}

/** A count over time. */
export function stepChart(description: string, points: Point[], until: string): string {
  const steps = stepsOf(points, until);
  const most = Math.max(1, ...points.map(({ value }) => value));
  const mark = { x: "x", y: "y", curve: "step-after" } as const;
  return draw(description, {
    ...{ width: 550, height: 170, marginBottom: 36 },
    x: { ticks: 5, label: null, tickFormat: clockTicks(steps.map(({ x }) => x)) },
    y: { domain: [0, most], ticks: Math.min(most, 4), tickFormat: "d", tickSize: 0, grid: true, label: null },
    marks: [
      Plot.areaY(steps, { ...mark, fill: "var(--accent)", fillOpacity: 0.08 }),
      Plot.lineY(steps, { ...mark, stroke: "var(--accent)" }),
    ],
  });
}

const LINES = [
  ["accent", "none"],
  ["warn", "6 3"],
  ["good", "2 3"],
  ["bad", "8 3 2 3"],
] as const;

/** Probabilities over time. Each line ends in its letter, which the page's table explains. */
export function oddsChart(description: string, lines: { letter: string; points: Point[] }[], until: string): string {
  return draw(description, {
    ...{ width: 560, height: 220, marginLeft: 42, marginRight: 36, marginBottom: 36 },
    x: {
      ticks: 6,
      label: null,
      tickFormat: clockTicks(lines.flatMap(({ points }) => stepsOf(points, until).map(({ x }) => x))),
    },
    y: { domain: [0, 1], ticks: 4, tickFormat: ".0%", tickSize: 0, grid: true, label: null },
    marks: lines.flatMap(({ letter, points }, index) => {
      const [name, strokeDasharray] = LINES[index % LINES.length] ?? LINES[0];
      const [steps, colour] = [stepsOf(points, until), `var(--${name})`];
      return [
        Plot.lineY(steps, { x: "x", y: "y", curve: "step-after", stroke: colour, strokeDasharray }),
        Plot.dot(steps.slice(0, -1), { x: "x", y: "y", r: 2.5, fill: colour }),
        Plot.text(steps.slice(-1), {
          x: "x",
          y: "y",
          text: () => letter,
          fill: colour,
          dx: 10 + 9 * (index % 3),
          fontWeight: 600,
        }),
      ];
    }),
  });
}

const GANTT_WIDTH = 1100;
const LETTER_WIDTH = 6.5;

/** `bars` are in the order in which they began. */
export function ganttChart(description: string, bars: Bar[]): string {
  const spans = bars.map((bar) => ({ ...bar, x1: new Date(bar.start), x2: new Date(bar.end) }));
  const whole = Math.max(...spans.map(({ x2 }) => +x2)) - Math.min(...spans.map(({ x1 }) => +x1));
  // A label has the room up to the next bar of its slot. The page's table names a bar that has none.
  const labelOf = ({ slot, x1, x2, role, subject }: (typeof spans)[number]): string => {
    const next = spans.find((other) => other.slot === slot && other.x1 > x1);
    const letters = (((+(next?.x1 ?? x2) - +x1) / whole) * (GANTT_WIDTH - 100)) / LETTER_WIDTH;
    return [`${role} ${subject}`, role].find((text) => text.length <= letters) ?? (next ? "" : role);
  };
  const slots = [...new Set(bars.map(({ slot }) => slot))].sort(new Intl.Collator("en", { numeric: true }).compare);
  const colour = (bar: Bar): string => `var(--${bar.colour})`;
  const place = { x1: "x1", x2: "x2", y: "slot", stroke: colour, fill: colour, rx: 2 };
  return draw(description, {
    ...{ width: GANTT_WIDTH, height: 50 + 32 * slots.length, marginLeft: 60, marginTop: 14, marginBottom: 36 },
    x: { grid: true, label: null, ticks: 12, tickFormat: clockTicks(spans.flatMap(({ x1, x2 }) => [x1, x2])) },
    y: { domain: slots, tickSize: 0, label: null, paddingInner: 0.62, paddingOuter: 0.3 },
    color: { type: "identity" },
    marks: [
      Plot.barX(
        spans.filter(({ hollow }) => !hollow),
        { ...place, fillOpacity: 0.55 },
      ),
      Plot.barX(
        spans.filter(({ hollow }) => hollow),
        { ...place, fillOpacity: 0, strokeDasharray: "3 2" },
      ),
      Plot.text(spans, { x: "x1", y: "slot", text: labelOf, textAnchor: "start", dy: -12, className: "bar-label" }),
    ],
  });
}
