// Stands in for GitHub's `gh` in the manual's examples, against Gitea: `node gh.js <token> <arguments of gh>`.
// It knows the calls that the manual makes, and fails on any other.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const [token, ...args] = process.argv.slice(2);
const git = (...words) => execFileSync("git", words, { encoding: "utf8" }).trim();

async function api(method, path, body) {
  const headers = { authorization: `token ${token}`, "content-type": "application/json" };
  const reply = await fetch(process.env.GITHUB_API_URL + path, { method, headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${method} ${path}: ${reply.status} ${await reply.text()}`);
  return reply.json();
}

const CALLS = {
  "auth token": () => console.log(token),
  // The test has already given git its credentials.
  "auth setup-git": () => git("config", "credential.helper"),
  "api user --jq \\.id": async () => console.log((await api("GET", "/user")).id),
  async "repo create (\\S+) --public --source \\. --push"(name) {
    const { clone_url, full_name } = await api("POST", "/user/repos", { name, default_branch: "main" });
    await api("PATCH", `/repos/${full_name}`, { has_pull_requests: true, autodetect_manual_merge: true });
    git("remote", "add", "origin", clone_url);
    git("push", "--quiet", "--set-upstream", "origin", "HEAD");
  },
  async "repo deploy-key add (\\S+) --allow-write --title (\\S+)"(file, title) {
    const path = `/repos/${(await api("GET", "/user")).login}/${basename(process.cwd())}/keys`;
    await api("POST", path, { title, key: readFileSync(file, "utf8"), read_only: false });
  },
  // Gitea has no environments, so the secret is left where the test can read it.
  "secret set (\\S+) --env (\\S+)": (name, environment) =>
    writeFileSync(join(process.env.HOME, `${environment}.${name}`), readFileSync(0), { mode: 0o600 }),
};

const matchOf = (pattern) => new RegExp(`^${pattern}$`).exec(args.join(" "));
const known = Object.keys(CALLS).find(matchOf);
if (!known) throw new Error(`The stand-in does not know: gh ${args.join(" ")}`);
await CALLS[known](...matchOf(known).slice(1));
