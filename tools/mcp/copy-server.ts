// In a scratch copy, the server offers a worker's tools and no others.
import { McpServer } from "@modelcontextprotocol/server";
import { APIS } from "../engines/apis.ts";
import { PRESETS } from "../engines/presets.ts";
import type { Copy } from "../worker/copy.ts";
import { COMMANDS_AS_TOOLS, callTool, toolsFor } from "../worker/tools.ts";
import { resultOf } from "./result.ts";

export function serverForCopy(copy: Copy, version: string): McpServer {
  // An agent CLI may hand its whole environment to the server, and no program that a tool starts is to see its key.
  const presets = Object.values(PRESETS).flatMap(({ credentials }): string[] => credentials);
  for (const name of [...presets, ...Object.values(APIS).flatMap(({ keyVariable }) => keyVariable ?? [])])
    delete process.env[name];

  const server = new McpServer({ name: "gatebook", version }, { instructions: COMMANDS_AS_TOOLS });
  for (const { name, description, input } of toolsFor(copy)) {
    server.registerTool(name, { description, inputSchema: input }, async (given) => {
      const { text, failed } = await callTool(copy, name, given);
      return resultOf(text, failed);
    });
  }
  return server;
}
