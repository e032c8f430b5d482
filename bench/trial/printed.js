const NUMBER = /\d+(?:\.\d+)?(?:e[-+]?\d+)?/g;

/** Whether some printed number, or that number as a percentage, rounds to the one that was typed. Chance can match one too. */
export function isPrinted(typed, printed) {
  const [digits] = typed.replaceAll(",", "").match(/\d*\.?\d+/);
  const places = digits.split(".")[1]?.length ?? 0;
  const scales = typed.includes("%") ? [1, 100] : [1];
  return (printed.match(NUMBER) ?? []).some((each) =>
    scales.some((scale) => Math.abs(Number(each) * scale - Number(digits)) <= 0.5001 * 10 ** -places),
  );
}
