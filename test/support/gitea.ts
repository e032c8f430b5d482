import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, copyFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { vi } from "vitest";
import { findProgram } from "../../tools/system/programs.ts";
import { Lab, record, scratch } from "./lab.ts";

const NOBODY = 65534;

export interface User {
  login: string;
  id: number;
  token: string;
}

export function program(name: string) {
  const path = findProgram(name);
  if (!path) throw new Error(`${name} is not on the PATH. .ci/run installs it.`);
  return path;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A real Gitea on loopback, with an account and a token for each of these logins. */
export async function startGitea(logins: string[]) {
  const home = scratch();
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const settings = {
    server: { HTTP_ADDR: "127.0.0.1", HTTP_PORT: port, ROOT_URL: url, DISABLE_SSH: true, OFFLINE_MODE: true },
    database: { DB_TYPE: "sqlite3", PATH: join(home, "gitea.db"), SQLITE_JOURNAL_MODE: "WAL", SQLITE_TIMEOUT: 20_000 },
    security: { INSTALL_LOCK: true, PASSWORD_HASH_ALGO: "pbkdf2_v1" },
    api: { DEFAULT_PAGING_NUM: 8 },
    actions: { ENABLED: false },
    "cron.update_checker": { ENABLED: false },
    log: { LEVEL: "Error" },
  };
  const ini = Object.entries(settings).flatMap(([name, keys]) => [
    `[${name}]`,
    ...Object.entries(keys).map((pair) => pair.join(" = ")),
  ]);
  const [config, binary] = [join(home, "app.ini"), join(home, "gitea")];
  writeFileSync(config, `${ini.join("\n")}\n`);
  // Gitea refuses to run as root, and another user may not be able to reach the place where it is installed.
  copyFileSync(program("gitea"), binary);
  const isRoot = process.getuid?.() === 0;
  if (isRoot) for (const path of [home, config]) chownSync(path, NOBODY, NOBODY);
  const env = { PATH: process.env.PATH, HOME: home, USER: "gitea", GITEA_WORK_DIR: home };
  const options = { cwd: home, env, ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
  const gitea = (...args: string[]) => execFileSync(binary, [...args, "-c", config], { ...options, encoding: "utf8" });

  gitea("migrate");
  const tokens = logins.map((login) => {
    const flags = ["--username", login, "--email", `${login}@example.org`, "--random-password", "--access-token"];
    return /\b[0-9a-f]{40}\b/.exec(gitea("admin", "user", "create", ...flags, "--must-change-password=false"))?.[0];
  });
  const server = spawn(binary, ["web", "-c", config], { ...options, stdio: "ignore" });
  await vi.waitFor(() => fetch(`${url}/api/v1/version`), { timeout: 60_000, interval: 200 });

  async function api({ token }: Pick<User, "token">, method: string, path: string, body?: object) {
    const headers = { authorization: `token ${token}`, "content-type": "application/json", connection: "close" };
    const reply = await fetch(`${url}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${path}: ${reply.status} ${text}`);
    return text && JSON.parse(text);
  }
  const users: Record<string, User> = {};
  for (const [index, login] of logins.entries()) {
    const token = tokens[index] as string;
    users[login] = { login, token, id: (await api({ token }, "GET", "/user")).id };
  }

  /** Gives a lab this user's token, for Gatebook and for git. */
  function signIn(lab: Lab, { login, token }: User) {
    writeFileSync(join(lab.home, ".git-credentials"), `http://${login}:${token}@127.0.0.1:${port}\n`);
    writeFileSync(join(lab.home, ".gitconfig"), "[credential]\n\thelper = store\n");
    Object.assign(lab.env, { GITHUB_API_URL: `${url}/api/v1`, GITHUB_TOKEN: token, GIT_TERMINAL_PROMPT: "0" });
    return lab;
  }

  /** Publishes one of ada's labs, with these users registered in it. */
  async function publish(name: string, members: User[], host = Lab.init()) {
    const { ada } = users;
    const [path, address] = [`/repos/ada/${name}`, `${url}/ada/${name}.git`];
    const person = ({ login, id }: User) =>
      record({ kind: "person", name: login, github: id, agents: [{ name: "codex", family: "openai" }] });
    if (members.length) host.land(Object.fromEntries(members.map((user) => [`people/${user.login}.md`, person(user)])));
    await api(ada, "POST", "/user/repos", { name, default_branch: "main" });
    await api(ada, "PATCH", path, { has_pull_requests: true, allow_manual_merge: true, autodetect_manual_merge: true });
    signIn(host, ada).git("remote", "add", "origin", address);
    host.git("push", "--quiet", "--set-upstream", "origin", "main");
    await vi.waitFor(() => api(ada, "GET", `${path}/branches/main`), { timeout: 30_000 });

    /** A clone of the ledger with a remote `fork`, from which branches are offered. */
    async function forkFor(user: User) {
      const { clone_url } = await api(user, "POST", `${path}/forks`, {});
      const lab = signIn(new Lab(), user);
      lab.git("clone", "--quiet", address, ".");
      lab.git("remote", "add", "fork", clone_url);
      const open = async (branch: string, title = branch) =>
        (await api(user, "POST", `${path}/pulls`, { head: `${user.login}:${branch}`, base: "main", title })).number;
      const offer = (branch: string, files: Record<string, string>) => {
        lab.git("push", "--quiet", "fork", lab.branch(branch, files));
        return open(branch);
      };
      return { lab, open, offer };
    }
    const pull = (number: number) => api(ada, "GET", `${path}/pulls/${number}`);
    const comments = async (number: number): Promise<string[]> =>
      (await api(ada, "GET", `${path}/issues/${number}/comments`)).map(({ body }) => body);
    const untilMerged = (number: number) =>
      vi.waitUntil(async () => (await pull(number)).merged, { timeout: 90_000, interval: 300 });
    return { host, path, address, forkFor, pull, comments, untilMerged };
  }

  const stop = () => server.kill("SIGKILL") && once(server, "exit");
  return { url, users, api, signIn, publish, stop };
}

export type Gitea = Awaited<ReturnType<typeof startGitea>>;
