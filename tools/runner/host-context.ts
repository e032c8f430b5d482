import type { Offer } from "../ledger/offer.ts";
import { openRepository } from "../store/branch.ts";
import { namedBranch } from "../store/named-branch.ts";
import { RunRef } from "../store/run-ref.ts";
import type { Landing } from "../writer/landing.ts";
import type { Result } from "../writer/results.ts";
import { Writer } from "../writer/writer.ts";
import { LeasingContext } from "./leasing-context.ts";

/** For a runner that holds the ledger key: work lands at once. */
export class HostContext extends LeasingContext {
  readonly #writer: Writer;

  constructor(dir: string, clock?: () => string) {
    const repository = openRepository(dir);
    super(repository, repository.root, new RunRef(repository, namedBranch(repository).branch), clock);
    this.#writer = new Writer(dir, clock);
  }

  protected async catchUp(): Promise<Landing> {
    let last: Landing | undefined;
    await this.#writer.transact(async (landing) => {
      last = landing;
    });
    return last as Landing;
  }

  protected async deliver(offer: Offer): Promise<Result> {
    return (await this.#writer.land(offer)).submission;
  }
}
