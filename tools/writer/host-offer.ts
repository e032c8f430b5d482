import type { Offer } from "../ledger/offer.ts";
import type { State } from "../ledger/state.ts";

/** Files that a command has made in memory, by path under `ledger/`, offered with the rights of the host's working tree. */
export function hostOffer(source: string, { size }: State, files: Record<string, string | Uint8Array>): Offer {
  const changes = Object.entries(files).map(([path, content]) => {
    const bytes = Buffer.from(content);
    return { path, type: "file", size: bytes.length, bytes } as const;
  });
  return { source, authority: { via: "working-tree" }, base: size, changes, outside: [] };
}
