// A list that a script lays out comes too late for the browser to restore it. So this entry of the tab's history keeps
// how many of its rows were open, and how far the page was scrolled.

function keep(fields: { length?: number; scrolled?: number }): void {
  history.replaceState({ ...history.state, ...fields }, "");
}

export function keepLength(length: number): void {
  keep({ length });
}

export function keptLength(): number | undefined {
  return history.state?.length;
}

export function restoreScroll(): void {
  if (history.state?.scrolled) scrollTo(0, history.state.scrolled);
}

addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) keep({ scrolled: scrollY });
});
