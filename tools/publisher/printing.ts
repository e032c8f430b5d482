// The one build that this process makes. The press and the site's pages both import it.
import { policyOf } from "../core/state.ts";
import { digestOf, sha256Hex } from "../log/digest.ts";
import type { Order, Word } from "./build.ts";
import { Edition } from "./edition.ts";
import { Reprint } from "./reprint.ts";

const order: Order = JSON.parse(process.env.GATEBOOK_SITE ?? "{}");
export const edition = new Edition(order.root);
export const reprint = new Reprint(
  edition,
  order.out,
  digestOf([order.code, order.base, edition.forge ?? null, policyOf(edition.state)]),
);

const TELL_EVERY_MS = 1000;
let toldAt = 0;

export function tell(progress: string): void {
  if (performance.now() - toldAt < TELL_EVERY_MS) return;
  toldAt = performance.now();
  process.send?.({ progress } satisfies Word);
}

/**
 * A page's bytes, or null if the last build's will do. Only a page with `given` is ever kept: it promises to read
 * nothing but that, the state's tables and the ledger's files. So what depends on the clock goes in `given`.
 */
export async function print(file: string, given: unknown, render: () => Promise<Response>): Promise<Buffer | null> {
  tell(`Setting the site, ${reprint.parts.size} files so far…`);
  const digest = given === undefined ? null : sha256Hex(JSON.stringify(given));
  if (digest && reprint.keeps(file, digest)) return null;
  edition.watched.takeReads();
  const { gaps } = edition;
  const bytes = Buffer.from(await (await render()).arrayBuffer());
  const keepable = digest && edition.gaps === gaps;
  reprint.parts.set(file, {
    files: { [file]: sha256Hex(bytes) },
    given: keepable ? digest : null,
    reads: keepable ? edition.watched.takeReads() : {},
    searched: file.endsWith(".html") && bytes.includes('<main id="main" data-pagefind-body'),
  });
  return bytes;
}
