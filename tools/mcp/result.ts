import type { CallToolResult } from "@modelcontextprotocol/server";
import { isObject } from "../core/json.ts";

export function resultOf(text: string, failed = false): CallToolResult {
  return {
    content: [{ type: "text", text }],
    // Gemini CLI takes any text that is JSON for the structured content, and then refuses one that is not an object.
    ...(isJsonButNoObject(text) && { structuredContent: { text } }),
    ...(failed && { isError: true }),
  };
}

function isJsonButNoObject(text: string): boolean {
  try {
    return !isObject(JSON.parse(text));
  } catch {
    return false;
  }
}
