import type { Repository } from "../git/git.ts";
import { urlOf } from "../git/remotes.ts";
import type { Upstream } from "../git/upstream.ts";
import { addressOf, hostOf } from "../github/address.ts";
import type { Forge } from "../github/forge.ts";
import type { replay } from "../observer/replay.ts";

/** What a landing needs from outside git. */
export interface Services {
  /** In place of running an anchor here. */
  replay?: typeof replay;
  /** Knows which pull request a commit on the ledger's branch came from. It is opened only if there is such a commit. */
  forge?(): Promise<Forge | undefined>;
}

/** The forge that the upstream is on, if there is a token for it. */
export async function forgeOfUpstream(repository: Repository, upstream?: Upstream): Promise<Forge | undefined> {
  const url = upstream && urlOf(repository, upstream.remote);
  const address = url && hostOf(url) ? addressOf(url) : undefined;
  return address?.token ? new (await import("../github/forge.ts")).Forge(address) : undefined;
}
