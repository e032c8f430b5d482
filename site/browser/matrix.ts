// The matrix's filters and sorting, kept in the address. However many ideas match, one page of rows is laid out at a time.
import { fetched, required } from "./dom.ts";
import { keepLength, keptLength, restoreScroll } from "./long-list.ts";

type Row = HTMLTableRowElement;

function enable(form: HTMLFormElement): void {
  const body = required<HTMLTableSectionElement>(".matrix tbody");
  const more = required(".more");
  const count = required("output", form);
  const controls = [...form.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]")];
  const [page, pages] = [Number(form.dataset.page), Number(form.dataset.pages)];
  let everyRow: Promise<Row[]> | undefined;
  let limit = keptLength() ?? page;

  async function show(): Promise<void> {
    if (!everyRow) count.textContent = "Loading every idea…";
    everyRow ??= pages > 1 ? rowsOf(form.dataset.base ?? "", pages) : Promise.resolve([...body.rows]);
    const all = await everyRow.catch(() => undefined);
    if (!all) {
      everyRow = undefined;
      count.textContent = "Not filtered: the other pages could not be loaded.";
      return;
    }
    const choice = Object.fromEntries(controls.filter(({ value }) => value).map(({ name, value }) => [name, value]));
    const rows = all.filter((row) => matches(row, choice)).sort(orderBy(choice.sort ?? "steps"));
    body.replaceChildren(...rows.slice(0, limit));
    more.hidden = rows.length <= limit;
    count.textContent = `${rows.length} of ${all.length} ideas${more.hidden ? "" : `; the first ${limit} are shown`}`;
    document.querySelector(".pager")?.remove();
    const query = String(new URLSearchParams(choice));
    history.replaceState(history.state, "", query ? `?${query}` : location.pathname);
    keepLength(limit);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    limit = page;
    void show();
  });
  more.addEventListener("click", () => {
    limit += page;
    void show();
  });
  const asked = new URLSearchParams(location.search);
  for (const control of controls) control.value = asked.get(control.name) ?? "";
  if (asked.size || keptLength()) void show().then(restoreScroll);
  form.hidden = false;
}

/** The rows of every page of the matrix, fetched when a filter is first used. */
async function rowsOf(base: string, pages: number): Promise<Row[]> {
  const rows = Array.from({ length: pages }, async (_, index) => {
    const html = await (await fetched(index ? `${base}${index + 1}/` : base)).text();
    return [...new DOMParser().parseFromString(html, "text/html").querySelectorAll<Row>(".matrix tbody tr")];
  });
  return (await Promise.all(rows)).flat();
}

function matches({ dataset, cells }: Row, { q = "", lifecycle, held, next }: Record<string, string>): boolean {
  const name = cells[0]?.querySelector("a")?.textContent?.toLowerCase() ?? "";
  return (
    (!lifecycle || dataset.lifecycle === lifecycle) &&
    (!held || Boolean(dataset.holds?.split(",").includes(held))) &&
    (!next || Boolean(dataset.next?.split(" ").includes(next))) &&
    q
      .toLowerCase()
      .split(/\s+/)
      .every((word) => name.includes(word))
  );
}

/** Ids rise, and every other measure falls. An idea that has ended is not waiting to be touched. */
function orderBy(measure: string): (a: Row, b: Row) => number {
  const rise = (name: string, a: Row, b: Row): number => Number(a.dataset[name]) - Number(b.dataset[name]);
  if (measure === "untouched") return (a, b) => rise("live", b, a) || rise("changed", a, b);
  return (a, b) => (measure === "id" ? 0 : rise(measure, b, a)) || rise("id", a, b);
}

const form = document.querySelector<HTMLFormElement>("form.filters");
if (form) enable(form);
