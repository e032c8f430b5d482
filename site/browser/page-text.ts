import { type Entry, writtenBy } from "#tools/core/entry";
import type { ThreadRecord } from "#tools/log/thread-record";
import { lineHtml } from "#tools/publisher/formula";
import { bodyOf, POST_HEADING, signedFields } from "#tools/publisher/signed-text";
import { htmlOf, typeset } from "#tools/publisher/typeset";

/** The first way in which the posts on this page are not those of a record that has been checked. */
export function departureOfPage({ entries, files }: ThreadRecord): string | undefined {
  const signed = entries.map(({ line }): Entry => JSON.parse(line)).filter(({ id }) => id);
  const posts = [...document.querySelectorAll<HTMLElement>("[data-post]")];
  const shown = new Map(posts.map((post) => [post.dataset.post, post]));
  for (const entry of signed) {
    const post = shown.get(entry.id ?? "");
    const text = files[writtenBy(entry).path];
    if (!post) return `this page leaves out ${entry.id}, or is older than the record: load it again`;
    if (!hasFields(post, entry) || !hasBody(post, entry, text ? bodyOf(text) : ""))
      return `${entry.id} on this page is not what was signed`;
  }
  return posts.length > signed.length ? "this page shows a post that was never signed" : undefined;
}

function hasFields(post: HTMLElement, entry: Entry): boolean {
  const fields = Object.entries(signedFields(entry)).filter(([, value]) => value);
  const shown = [...post.querySelectorAll<HTMLElement>("[data-signed]")].filter(({ textContent }) => textContent);
  const words = (text: string | null): string => (text ?? "").replace(/\s+/g, " ").trim();
  return (
    shown.length === fields.length &&
    fields.every(([name, value]) =>
      shown.some(
        (field) =>
          field.dataset.signed === name && (words(field.textContent) === words(value) || hasFormulas(field, value)),
      ),
    )
  );
}

/** A field with formulas no longer holds their source, so it is set again and compared. */
function hasFormulas(field: HTMLElement, value: string): boolean {
  const signed = document.createElement("template");
  signed.innerHTML = lineHtml(value);
  const formulas = (parent: ParentNode): string =>
    [...parent.querySelectorAll("math")].map((math) => math.outerHTML).join();
  return field.textContent === signed.content.textContent && formulas(field) === formulas(signed.content);
}

/** The signed Markdown is typeset again, so a changed word, link or formula all show as a different tree. */
function hasBody(post: HTMLElement, { id, kind }: Entry, markdown: string): boolean {
  const signed = document.createElement("template");
  if (markdown.trim())
    signed.innerHTML = htmlOf(typeset(markdown, { scope: id ?? "", under: kind === "thread" ? 1 : POST_HEADING }));
  const shown = document.createElement("template");
  for (const body of post.querySelectorAll(":scope > .prose")) shown.content.append(...body.cloneNode(true).childNodes);
  // What the build adds to typeset text, and what a reader has opened.
  for (const drawn of shown.content.querySelectorAll("figure > [data-drawn]")) drawn.remove();
  for (const part of shown.content.querySelectorAll("[data-evidence], [data-record], details")) {
    for (const name of ["href", "src", "open"]) part.removeAttribute(name);
  }
  return shown.content.isEqualNode(signed.content);
}
