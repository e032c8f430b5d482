// Imported ideas link to each other by their file names in the inbox. The reducer puts each idea's own path in the
// name's place, so that the link works on a forge, and logs the name, so that an audit can undo that.

/** By pointer, as for a record's fields. A body's are `/body/` and the id. */
export type NamedLinks = Record<string, { name: string; id: string }>;

const OPENING = String.raw`(?<=\]\(|\]: )`;
const BY_NAME = new RegExp(String.raw`${OPENING}import-\d{5}-[^\s()#/]{0,200}\.md`, "g");
const BY_ID = new RegExp(String.raw`${OPENING}\.\./(I\d+)/idea\.md`, "g");
const pointerTo = (id: string): string => `/body/${id}`;

/** An idea that the body already names in another way is left as it is, since the two could not be told apart again. */
export function linksInBody(body: string, idOf: (name: string) => string | undefined): NamedLinks {
  const taken = new Set([...body.matchAll(BY_ID)].map(([, id]) => id));
  const links = [...new Set(body.match(BY_NAME))].flatMap((name) => {
    const id = idOf(name);
    return id && !taken.has(id) ? [[pointerTo(id), { name, id }]] : [];
  });
  return Object.fromEntries(links);
}

export function bodyWithIds(body: string, links: NamedLinks): string {
  const own = Object.entries(links).filter(([pointer, { id }]) => pointer === pointerTo(id));
  const paths = new Map(own.map(([, { name, id }]) => [name, `../${id}/idea.md`]));
  return paths.size ? body.replace(BY_NAME, (name) => paths.get(name) ?? name) : body;
}

/** A filed body as it was submitted, and the links that were resolved in it. `names` are from its entry. */
export function bodyWithNames(filed: string, names: Record<string, string>): { body: string; links: NamedLinks } {
  const links: NamedLinks = {};
  const body = filed.replace(BY_ID, (path, id: string) => {
    const name = names[pointerTo(id)];
    if (name) links[pointerTo(id)] = { name, id };
    return name ?? path;
  });
  return { body, links };
}
