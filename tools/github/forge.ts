// Every request that Gatebook makes of a forge. What a pull request holds is never asked here: that is read from git.
import type { Address } from "./address.ts";
import { type Client, clientFor, isGitea, unless } from "./client.ts";

export interface Account {
  id: number;
  login: string;
}

export interface Pull {
  number: number;
  url: string;
  /** The author's account id. 0, which is nobody's, if the account is gone. */
  author: number;
  head: string;
  /** The branch that it comes from, and the one that it is for. */
  from: string;
  into: string;
  isDraft: boolean;
  /** It comes from another person's fork, so that person, and not its author, says what it holds. */
  isBorrowed: boolean;
}

export interface Comment {
  id: number;
  author: number;
  isBots: boolean;
  body: string;
}

export interface Issue extends Omit<Comment, "id"> {
  number: number;
}

export interface Fork {
  name: string;
  httpUrl: string;
  sshUrl: string;
}

/** As much of a pull request as is read, in a reply or in a workflow's event. */
export interface PullData {
  number: number;
  html_url: string;
  draft?: boolean;
  merged_at?: string | null;
  user: { id: number } | null;
  head: { sha: string; ref: string; repo: { id: number; owner: { id: number; type?: string } } | null };
  base: { ref: string; repo: { id: number } };
}

export class Forge {
  /** `owner/repo`. */
  readonly name: string;
  readonly #client: Client;
  readonly #place: { owner: string; repo: string };
  #account: Promise<Account | undefined> | undefined;

  constructor(private readonly address: Address) {
    this.#client = clientFor(address);
    this.#place = { owner: address.owner, repo: address.repo };
    this.name = `${address.owner}/${address.repo}`;
  }

  /** Whose token this is. That of a workflow or an app is nobody's. */
  account(): Promise<Account | undefined> {
    this.#account ??= unless([403], this.#client.request("GET /user")).then(
      (reply) => reply && { id: Number(reply.data.id), login: reply.data.login },
    );
    return this.#account;
  }

  /** Oldest first. One that was opened or closed between two pages is listed at most once. */
  async openPulls(): Promise<Pull[]> {
    const query = { ...this.#place, state: "open", sort: "created", direction: "asc", per_page: 100 } as const;
    const listed = (await this.#client.paginate("GET /repos/{owner}/{repo}/pulls", query)) as PullData[];
    const byNumber = new Map(listed.map((data) => [data.number, pullOf(data)]));
    return [...byNumber.values()].sort((one, other) => one.number - other.number);
  }

  /** The pull request whose merging made this commit. */
  async pullMergedAs(commit: string): Promise<Pull | undefined> {
    const route = `GET /repos/{owner}/{repo}/commits/{commit_sha}/${isGitea(this.address) ? "pull" : "pulls"}`;
    const reply = await unless([404, 422], this.#client.request(route, { ...this.#place, commit_sha: commit }));
    const merged = ([reply?.data ?? []].flat() as PullData[]).find(({ merged_at }) => merged_at);
    return merged && pullOf(merged);
  }

  async openPull(head: string, base: string, title: string, body: string): Promise<Pull> {
    const request = { ...this.#place, head, base, title, body };
    return pullOf((await this.#client.request("POST /repos/{owner}/{repo}/pulls", request)).data as PullData);
  }

  async closePull(number: number): Promise<void> {
    const request = { ...this.#place, pull_number: number, state: "closed" } as const;
    await this.#client.request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", request);
  }

  async comments(number: number): Promise<Comment[]> {
    const query = { ...this.#place, issue_number: number, per_page: 100 };
    const listed = await this.#client.paginate("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", query);
    return listed.map(({ id, user, body = "" }) => ({
      id: Number(id),
      author: Number(user?.id ?? 0),
      isBots: user?.type === "Bot",
      body,
    }));
  }

  async addComment(number: number, body: string): Promise<void> {
    const request = { ...this.#place, issue_number: number, body };
    await this.#client.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", request);
  }

  async editComment(id: number, body: string): Promise<void> {
    const request = { ...this.#place, comment_id: id, body };
    await this.#client.request("PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}", request);
  }

  async removeComment(id: number): Promise<void> {
    const request = { ...this.#place, comment_id: id };
    await unless([404], this.#client.request("DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}", request));
  }

  /** GitHub lists pull requests among them, and those are left out. */
  async openIssues(): Promise<Issue[]> {
    const query = { ...this.#place, state: "open", per_page: 100 } as const;
    const listed = await this.#client.paginate("GET /repos/{owner}/{repo}/issues", query);
    return listed
      .filter(({ pull_request }) => !pull_request)
      .map(({ number, user, body }) => ({
        number,
        author: Number(user?.id ?? 0),
        isBots: user?.type === "Bot",
        body: body ?? "",
      }))
      .sort((one, other) => one.number - other.number);
  }

  async openIssue(title: string, body: string): Promise<void> {
    await this.#client.request("POST /repos/{owner}/{repo}/issues", { ...this.#place, title, body });
  }

  async editIssue(number: number, change: { title: string; body: string } | { state: "closed" }): Promise<void> {
    await this.#client.request("PATCH /repos/{owner}/{repo}/issues/{issue_number}", {
      ...this.#place,
      issue_number: number,
      ...change,
    });
  }

  /** Gitea cannot look an account up by its id in this way. */
  async loginOf(id: number): Promise<string | undefined> {
    if (isGitea(this.address)) return undefined;
    return (await unless([403, 404], this.#client.request("GET /user/{account_id}", { account_id: id })))?.data.login;
  }

  async mayPush(): Promise<boolean> {
    return (await this.#client.request("GET /repos/{owner}/{repo}", this.#place)).data.permissions?.push ?? false;
  }

  /** This account's fork, made if need be. GitHub gives an existing one back, and Gitea answers with a conflict. */
  async fork({ login }: Account): Promise<Fork> {
    const made = this.#client.request("POST /repos/{owner}/{repo}/forks", {
      ...this.#place,
      default_branch_only: true,
    });
    const { data } =
      (await unless([409], made)) ??
      (await this.#client.request("GET /repos/{owner}/{repo}", { ...this.#place, owner: login }));
    return { name: data.full_name, httpUrl: data.clone_url, sshUrl: data.ssh_url };
  }
}

export function pullOf({ number, html_url, draft = false, user, head, base }: PullData): Pull {
  const author = user?.id ?? 0;
  const { repo } = head;
  return {
    number,
    url: html_url,
    author,
    head: head.sha,
    from: head.ref,
    into: base.ref,
    isDraft: draft,
    isBorrowed: !!repo && repo.id !== base.repo.id && repo.owner.id !== author && repo.owner.type !== "Organization",
  };
}
