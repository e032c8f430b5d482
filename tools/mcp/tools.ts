import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { GatebookError } from "../core/diagnostic.ts";
import { resultOf } from "./result.ts";

type AddTool = <Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  call: (input: z.infer<z.ZodObject<Shape>>) => unknown,
) => void;

/** Gives a way to add tools that answer in JSON. */
export function toolsOf(server: McpServer): AddTool {
  return (name, description, shape, call) => {
    server.registerTool(name, { description, inputSchema: z.object(shape) as z.ZodObject }, (input) =>
      answer(() => call(input as never)),
    );
  };
}

async function answer(call: () => unknown): Promise<CallToolResult> {
  try {
    return resultOf(JSON.stringify(await call()));
  } catch (error) {
    if (!(error instanceof GatebookError)) throw error;
    return resultOf(JSON.stringify({ error: error.problem }), true);
  }
}
