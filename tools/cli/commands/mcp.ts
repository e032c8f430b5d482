import { readFileSync } from "node:fs";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { serverForCopy } from "../../mcp/copy-server.ts";
import { serverForOwner } from "../../mcp/owner-server.ts";
import { type Command, serverFor } from "../../mcp/server.ts";
import { findRoot } from "../../store/open.ts";
import { Copy } from "../../worker/copy.ts";
import type { Call, CommandRow, Reply } from "../command.ts";

const OFFERED: Record<Parameters<Command>[0], CommandRow["load"]> = {
  today: () => import("./today.ts"),
  status: () => import("./status.ts"),
  why: () => import("./why.ts"),
  show: () => import("./show.ts"),
  history: () => import("./history.ts"),
  pack: () => import("./pack.ts"),
  turn: () => import("./turn.ts"),
};

/** Standard output is the protocol's, so the reply is empty. The server lives until its input closes. */
export function run({ dir, options }: Call<{ as?: string; owner?: boolean }>): Reply {
  const { version } = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));
  const copy = Copy.around(dir);
  if (copy) {
    serveStdio(() => serverForCopy(copy, version));
    return { json: undefined, text: "" };
  }
  const root = findRoot(dir);
  const command: Command = async (name, args, flags) =>
    (await (await OFFERED[name]()).run({ dir: root, args, options: flags as never, json: true })).json;
  serveStdio(() => (options.owner ? serverForOwner : serverFor)(root, options.as, command, version));
  return { json: undefined, text: "" };
}
