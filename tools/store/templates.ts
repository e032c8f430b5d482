import { readFileSync } from "node:fs";

export const TEMPLATES = new URL("../../templates/", import.meta.url);

export function template(path: string): string {
  return readFileSync(new URL(path, TEMPLATES), "utf8");
}
