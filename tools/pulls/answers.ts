// The one comment on each pull request. Its first line, which the forge hides, says what was judged and when.
import { unless } from "../github/client.ts";
import type { Comment, Forge } from "../github/forge.ts";
import type { Result } from "../writer/results.ts";

export interface Mark {
  result: Result["result"];
  /** The log's size when this was said. */
  size: number;
  /** The heads of the pull request and of the ledger's branch, if it did not land. */
  head?: string;
  main?: string;
}

const MARK = /^<!-- gatebook (landed|refused|waiting) (\d+)(?: (\w+) (\w+))? -->/;

export class Answers {
  /** `owners` are the account ids of the ledger's owners, any of whom may have run the reducer. */
  constructor(
    private readonly forge: Forge,
    private readonly owners: readonly number[],
  ) {}

  /** A pull request that the forge has taken down has no mark. */
  async markOn(number: number): Promise<Mark | undefined> {
    return markIn((await unless([404, 410], this.#ours(number)))?.[0]);
  }

  /** Writes the comment or brings it up to date, unless another reducer has already said something later. */
  async give(number: number, mark: Mark, text: string): Promise<void> {
    const { result, size, head, main } = mark;
    const body = `<!-- gatebook ${[result, size, ...(head && main ? [head, main] : [])].join(" ")} -->\n${text.trim()}`;
    let ours = await this.#ours(number);
    if (ours.length === 0) {
      await this.forge.addComment(number, body);
      // Two reducers may both have found none, and a request that is tried again may have gone through twice.
      ours = await this.#ours(number);
    }
    const [first, ...doubles] = ours;
    if (first && first.body !== body && (markIn(first)?.size ?? 0) <= size)
      await this.forge.editComment(first.id, body);
    for (const { id } of doubles) await this.forge.removeComment(id);
  }

  /** Anyone can type a mark. It counts from this account, from an owner, or from an app that the repository let in. */
  async #ours(number: number): Promise<Comment[]> {
    const trustedAuthors = [(await this.forge.account())?.id, ...this.owners];
    const comments = await this.forge.comments(number);
    return comments.filter(
      ({ author, isBots, body }) => MARK.test(body) && (isBots || trustedAuthors.includes(author)),
    );
  }
}

function markIn(comment: Comment | undefined): Mark | undefined {
  const [, result, size, head, main] = MARK.exec(comment?.body ?? "") ?? [];
  return result ? { result: result as Mark["result"], size: Number(size), head, main } : undefined;
}
