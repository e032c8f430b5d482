import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { checkRequest, replyFor } from "./described.ts";

type Reply = [status: number, body?: unknown, headers?: Record<string, string>];

const BOT = { id: 41898282, type: "Bot" };
const PAGE = 2;

/** A fake of GitHub's API on loopback. The test fails if a request or a reply departs from GitHub's description. */
export async function fakeGitHub() {
  const fake = {
    url: "",
    pulls: [],
    comments: [],
    issues: [],
    /** The pull request that each commit was merged by. */
    merged: {},
    /** With none, the token is a workflow's. */
    user: undefined,
    routes: [] as string[],
    /** Runs before each request is served, and may answer in its place. */
    intercept: (_route: string): Reply | undefined => undefined,
    commentsOn: (number: number) => fake.comments.filter(({ on }) => on === number).map(({ body }) => body),
  };
  let ids = 100;

  function serve(route: string, values, url: URL, body): Reply {
    const page = Number(url.searchParams.get("page") ?? 1);
    const next = new URL(url);
    next.searchParams.set("page", String(page + 1));
    const paged = (all: unknown[]): Reply => [
      200,
      all.slice((page - 1) * PAGE, page * PAGE),
      all.length > page * PAGE ? { link: `<${next}>; rel="next"` } : {},
    ];
    const shown = ({ on: _, ...comment }) => comment;
    const comment = fake.comments.find(({ id }) => id === Number(values.comment_id));
    const on = Number(values.issue_number ?? values.pull_number);
    const handlers: Record<string, () => Reply> = {
      "GET /user": () => (fake.user ? [200, fake.user] : [403, { message: "Resource not accessible by integration" }]),
      GET: () => [200, { permissions: { admin: false, pull: true, push: false } }],
      "POST /forks": () => [202, { full_name: "bo/lab" }],
      "GET /pulls": () => paged(fake.pulls),
      "POST /pulls": () => [201, { number: 7, html_url: "pull/7" }],
      "GET /commits/{commit_sha}/pulls": () => [200, [fake.merged[values.commit_sha] ?? []].flat()],
      "PATCH /pulls/{pull_number}"() {
        fake.pulls = fake.pulls.filter(({ number }) => number !== on);
        return [200, { number: on, state: body.state }];
      },
      "GET /user/{account_id}": () => [200, { login: `user${values.account_id}` }],
      "GET /issues": () => paged(fake.issues.filter(({ state }) => state === "open")),
      "POST /issues"() {
        fake.issues.push({ number: ++ids, state: "open", user: fake.user ?? BOT, ...body });
        return [201, fake.issues.at(-1)];
      },
      "PATCH /issues/{issue_number}": () => [
        200,
        Object.assign(
          fake.issues.find(({ number }) => number === on),
          body,
        ),
      ],
      "GET /issues/{issue_number}/comments": () => paged(fake.comments.filter((each) => each.on === on).map(shown)),
      "POST /issues/{issue_number}/comments"() {
        fake.comments.push({ on, id: ++ids, user: fake.user ?? BOT, body: body.body });
        return [201, shown(fake.comments.at(-1))];
      },
      "PATCH /issues/comments/{comment_id}": () => [200, shown(Object.assign(comment, body))],
      "DELETE /issues/comments/{comment_id}"() {
        fake.comments = fake.comments.filter((each) => each !== comment);
        return [204];
      },
    };
    const short = route.replace("/repos/{owner}/{repo}", "").trim();
    fake.routes.push(short);
    return fake.intercept(short) ?? handlers[short]();
  }

  const faults: string[] = [];
  const server = createServer(async (request, response) => {
    try {
      const [url, sent] = [new URL(request.url, fake.url), await text(request)];
      const body = sent ? JSON.parse(sent) : undefined;
      const { route, values } = checkRequest(request.method, url, body);
      const [status, given, headers] = serve(route, values, url, body);
      const reply = JSON.stringify(replyFor(route, status, given, headers));
      response.writeHead(status, { "content-type": "application/json", connection: "close", ...headers }).end(reply);
    } catch (error) {
      faults.push(error.message);
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  fake.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(() => {
    server.close();
    expect(faults).toEqual([]);
  });
  return fake;
}
