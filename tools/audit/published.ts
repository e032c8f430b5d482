// A published ledger, fetched for an audit. The server may be anyone's, so no git program and no checkout is involved.

import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import git from "isomorphic-git";
import http from "isomorphic-git/http/node";
import { GatebookError, wrongCall } from "../core/diagnostic.ts";
import { tokenFor } from "../github/address.ts";
import { announce } from "../progress/steps.ts";
import { LEDGER } from "../store/log-files.ts";
import { noLedger } from "../store/open.ts";

const MOST_FILES = 1_000_000;
const MOST_GIB = 10;

/** `address` may end in `#branch`. `use` gets a folder that holds that branch's `ledger/`, for as long as it runs. */
export async function withPublished<T>(address: string, use: (root: string) => Promise<T>): Promise<T> {
  const [url = "", branch] = address.split("#");
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw wrongCall(
      `${url} is not an https address.`,
      "Give the address that the forge offers for cloning over HTTPS.",
    );
  const scratch = fs.mkdtempSync(join(tmpdir(), "gatebook-verify-"));
  try {
    const gitdir = join(scratch, "objects");
    await unpack(gitdir, await fetchLedger(gitdir, url.replace(/\/+$/, ""), branch), scratch);
    return await use(scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** Gives the id of the tree `ledger/`. */
async function fetchLedger(gitdir: string, url: string, ref: string | undefined): Promise<string> {
  announce("Fetching the ledger");
  const password = tokenFor(url);
  const onAuth = password ? () => ({ username: "x-access-token", password }) : undefined;
  const shown = url.replace(/\/\/[^/]*@/, "//");
  try {
    await git.clone({
      fs,
      http,
      dir: gitdir,
      gitdir,
      url,
      ref,
      onAuth,
      depth: 1,
      singleBranch: true,
      noTags: true,
      noCheckout: true,
    });
  } catch (error) {
    throw new GatebookError({
      rule: "fetch-failed",
      message: `${shown} could not be fetched: ${(error as Error).message.split("\n")[0]}`,
      mend: "Give the repository's address, and not its dashboard's. A private one needs a token in GH_TOKEN.",
    });
  }
  const head = await git.resolveRef({ fs, gitdir, ref: "HEAD" }).catch(() => undefined);
  const found = head && (await ledgerUnder(gitdir, head));
  if (!found) throw noLedger(`${shown} has no ledger on ${ref ?? "its default branch; name another as <url>#branch"}.`);
  return found;
}

/** The folder called `ledger` that is nearest the top. */
async function ledgerUnder(gitdir: string, commit: string): Promise<string | undefined> {
  const [trees, cache] = [new Set([commit]), {}];
  for (const oid of trees) {
    const folders = (await git.readTree({ fs, gitdir, cache, oid })).tree.filter(({ type }) => type === "tree");
    const found = folders.find(({ path }) => path === LEDGER);
    if (found) return found.oid;
    for (const folder of folders) trees.add(folder.oid);
  }
  return undefined;
}

async function unpack(gitdir: string, ledger: string, root: string): Promise<void> {
  const cache = {};
  const trees = [{ oid: ledger, folder: join(root, LEDGER) }];
  let [files, bytes] = [0, 0];
  for (const { oid: tree, folder } of trees) {
    fs.mkdirSync(folder);
    for (const { path, mode, oid, type } of (await git.readTree({ fs, gitdir, cache, oid: tree })).tree) {
      if (/^\.{0,2}$|[/\\\0]/.test(path)) throw unsound(`It has a file named ${JSON.stringify(path)}.`);
      if (++files > MOST_FILES || bytes > MOST_GIB * 2 ** 30)
        throw unsound(`It is past the limit of ${MOST_FILES} files or ${MOST_GIB} GiB.`);
      const place = join(folder, path);
      if (type === "tree") trees.push({ oid, folder: place });
      // The audit is to see that this is no regular file, and to find nothing behind it.
      else if (!mode.startsWith("100")) fs.symlinkSync(join(root, "nothing"), place);
      else {
        const { blob } = await git.readBlob({ fs, gitdir, cache, oid });
        bytes += blob.length;
        fs.writeFileSync(place, blob, { flag: "wx" });
      }
    }
  }
}

function unsound(message: string): GatebookError {
  const mend = "If you trust its host, clone it with git and run `gatebook verify` there.";
  return new GatebookError({ rule: "unsound-repository", message, mend });
}
