// `join`: a clone of the ledger, and a person's file on its way into it.

import { existsSync, rmSync } from "node:fs";
import { basename, resolve } from "node:path";
import { wrongCall } from "../core/diagnostic.ts";
import { askGit, findRepository, git, type Repository } from "../git/git.ts";
import { mergeBase } from "../git/history.ts";
import { remotesOf, urlOf } from "../git/remotes.ts";
import { nameOf } from "../github/address.ts";
import { announce } from "../progress/steps.ts";
import { writeRecord } from "../records/record.ts";
import { HANDLE, writeNew } from "../store/blank.ts";
import { openRepository } from "../store/branch.ts";
import { fromRoot } from "../store/log-files.ts";
import { Follower } from "./follower.ts";
import { signIn } from "./outbox.ts";
import { type Submitted, submit } from "./submit.ts";

export interface JoinOptions {
  folder?: string;
  handle?: string;
  name?: string;
  agents?: { name: string; family: string }[];
}

export interface Joined {
  root: string;
  handle: string;
  /** Absent if the ledger already knows this person. */
  submitted?: Submitted;
}

export async function join(dir: string, address: string, options: JoinOptions = {}): Promise<Joined> {
  const url = existsSync(resolve(dir, address)) ? resolve(dir, address) : address;
  const { account } = (await signIn(url)) ?? {};
  const handle = (options.handle ?? account?.login ?? "").toLowerCase();
  if (!HANDLE.test(handle)) throw wrongCall("You need a handle.", "Give a short name with --handle, such as bo.");

  const repository = cloneOf(dir, url, options.folder);
  const { root } = repository;
  const { state } = await new Follower(root, () => {}).latest();
  const known = account && state.people.values().find(({ github }) => github === account.id);
  if (known) return { root, handle: known.handle };
  if (state.people.get(handle)) {
    const mend = "Choose another with --handle. If that is you, have an owner add your account's id to it as `github`.";
    throw wrongCall(`This ledger already has a person called ${handle}.`, mend);
  }

  const name = options.name || askGit(repository, ["config", "user.name"]) || handle;
  const agents = options.agents?.length ? options.agents : undefined;
  const path = `people/${handle}.md`;
  writeNew(root, path, writeRecord({ kind: "person", name, github: account?.id, agents }, ""));
  // The file holds only what the flags said, and would block a second try.
  const withdraw = (): void => rmSync(resolve(root, fromRoot(path)), { force: true });
  const submitted = await submit(root).catch((error) => {
    withdraw();
    throw error;
  });
  if (!submitted.sent) withdraw();
  return { root, handle, submitted };
}

/** The clone that `dir` is in, if it is of this ledger or of a fork of it. Otherwise one that is made or found there. */
function cloneOf(dir: string, url: string, folder: string | undefined): Repository {
  const lastName = (remote: string): string => basename(remote).replace(/\.git$/, "");
  const fullName = (remote: string): string => (nameOf(remote) ?? remote).toLowerCase();
  const place = resolve(dir, folder ?? lastName(url));
  const isThere = existsSync(resolve(place, ".git"));
  const existing = isThere || !folder ? findRepository(isThere ? place : dir) : undefined;
  const urls = existing ? remotesOf(existing).map((remote) => urlOf(existing, remote) ?? "") : [];
  if (existing && urls.map(fullName).includes(fullName(url))) return existing;
  if (existing && urls.map(lastName).includes(lastName(url)) && sharesHistory(existing, url)) {
    git(existing, ["remote", "add", "--", "upstream", url]);
    return existing;
  }
  if (isThere) throw wrongCall(`${place} holds another repository.`, "Name a new folder after the ledger's address.");
  announce("Cloning");
  git({ root: dir }, ["clone", "--quiet", "--origin", "upstream", "--", url, place]);
  return openRepository(place);
}

/** Many labs have the same name. Only a fork has the same commits. */
function sharesHistory(repository: Repository, url: string): boolean {
  git(repository, ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--", url]);
  return mergeBase(repository, "HEAD", ["FETCH_HEAD"]) !== undefined;
}
