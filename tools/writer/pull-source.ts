// How the log names a pull request. The repository is part of the name, since a ledger can move to another.
const SOURCE = /^pull request #(\d+) of (\S+)$/;

export function sourceOf(repository: string, number: number): string {
  return `pull request #${number} of ${repository}`;
}

export function numberIn(source: string, repository: string): number | undefined {
  const [, number, name] = SOURCE.exec(source) ?? [];
  return name?.toLowerCase() === repository.toLowerCase() ? Number(number) : undefined;
}
