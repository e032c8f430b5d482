import { toSuperscripts } from "../../records/markdown/numbers.ts";

export interface Axis {
  /** From 0 at the axis's start to 1 at its end. A value beyond an end is at that end. */
  share(value: number): number;
  /** A minor tick has no label. */
  ticks: { value: number; label: string }[];
}

const MARGIN = 0.04;

/** An axis that holds these values. One that starts at 0, as under bars, has no margin there. */
export function axisFor(values: number[], isLog = false, isFromZero = false): Axis {
  const placed = isLog ? Math.log10 : (value: number): number => value;
  const all = [...values.filter((value) => !isLog || value > 0).map(placed), ...(isFromZero && !isLog ? [0] : [])];
  const [least, most] = extentOf(all);
  const margin = (most - least) * MARGIN;
  const below = !isFromZero ? margin : isLog ? Math.max(margin, 0.3) : least && margin;
  const [from, to] = [least - below, most + margin];
  return {
    share: (value) => (isLog && value <= 0 ? 0 : Math.min(1, Math.max(0, (placed(value) - from) / (to - from)))),
    ticks: isLog ? logTicks(from, to) : linearTicks(from, to),
  };
}

/** Never of no width. */
export function extentOf(values: number[]): [number, number] {
  const least = values.reduce((a, b) => Math.min(a, b), 1e200);
  const most = values.reduce((a, b) => Math.max(a, b), -1e200);
  if (most - least > Math.max(Math.abs(most) * 1e-11, 1e-200)) return [least, most];
  const half = Math.abs(most) > 1e-190 ? Math.abs(most) / 10 : 1;
  return [most - half, most + half];
}

/** The step of 1, 2 or 5 times a power of ten that cuts a width into about this many. */
export function stepFor(width: number, count: number): number {
  const power = 10 ** Math.floor(Math.log10(width / count));
  return power * ([1, 2, 5].find((factor) => width / count / power < factor * 1.5) ?? 10);
}

function linearTicks(from: number, to: number, count = 5): Axis["ticks"] {
  const step = stepFor(to - from, count);
  const values = multiplesOf(step, from, to);
  const largest = Math.max(Math.abs(from), Math.abs(to));
  const isPlain = largest < 1e6 && largest >= 1e-3;
  const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const ticks = values.map((value) => ({
    value,
    label: (isPlain ? value.toFixed(decimals) : scientific(value)).replace("-", "−"),
  }));
  return count > 3 && ticks.some(({ label }) => label.length > 6) ? linearTicks(from, to, 3) : ticks;
}

function logTicks(from: number, to: number): Axis["ticks"] {
  if (to - from < 0.8) return linearTicks(10 ** from, 10 ** to);
  const every = Math.ceil((to - from) / 7);
  const factors = every > 1 ? [1] : [1, 2, 3, 4, 5, 6, 7, 8, 9];
  const labelled = to - from < 2 ? [1, 2, 5] : [1];
  const isPlain = from > -4 && to < 5;
  return multiplesOf(every, Math.floor(from), to)
    .flatMap((power) => factors.map((factor) => ({ factor, value: Number(`${factor}e${power}`) })))
    .filter(({ value }) => Math.log10(value) >= from && Math.log10(value) <= to)
    .map(({ factor, value }) => ({
      value,
      label: !labelled.includes(factor) ? "" : isPlain ? String(value) : scientific(value).replace(/^1×/, ""),
    }));
}

function multiplesOf(step: number, from: number, to: number): number[] {
  const first = Math.ceil(from / step);
  const length = Math.max(0, Math.floor(to / step) - first + 1);
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(14)) + 0);
}

function scientific(value: number): string {
  const [digits, power = ""] = value.toExponential().split("e");
  return value ? `${digits}×10${toSuperscripts(power)}` : "0";
}
