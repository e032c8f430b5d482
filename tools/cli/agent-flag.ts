import { wrongCall } from "../core/diagnostic.ts";

export function parseAgent(text: string): { name: string; family: string } {
  const [name, family, ...rest] = text.split(":");
  if (name && family && rest.length === 0) return { name, family };
  throw wrongCall(`"${text}" does not name an agent and its family.`, "Write it as --agent claude:anthropic.");
}
