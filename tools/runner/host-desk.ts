import type { Offer } from "../ledger/offer.ts";
import type { Landing } from "../reducer/landing.ts";
import { namedBranch, openRepository } from "../reducer/position.ts";
import type { Result } from "../reducer/results.ts";
import { RunRef } from "../reducer/run-ref.ts";
import { Writer } from "../reducer/writer.ts";
import { LeasingDesk } from "./leasing-desk.ts";

/** The desk of the key's holder: work lands at once. */
export class HostDesk extends LeasingDesk {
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
