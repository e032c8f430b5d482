/** The evidence file that a link or a picture names: from `ledger/`, from the repository's root, or from its own file. */
export function evidenceAt(address: string): string | undefined {
  const path = /^(?:\.{0,2}\/)*(?:ledger\/)?(evidence\/[^#?]+)/.exec(address)?.[1];
  try {
    return path && decodeURIComponent(path);
  } catch {
    return path;
  }
}
