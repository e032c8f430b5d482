// What `import` means in the sandbox: a path beside the importing file, or from `evidence/` on.
import type { QuickJSRuntime } from "quickjs-emscripten";
import type { Program } from "../core/run.ts";

/** `scriptName` is what the engine calls the code when it runs as a plain script. */
export function allowImports(runtime: QuickJSRuntime, { path, modules }: Program, scriptName: string): void {
  const load = (name: string): string | { error: Error } => {
    const code = modules?.get(name);
    if (code) return new TextDecoder().decode(code);
    const listed = modules?.size ? `It lists: ${[...modules.keys()].sort().join(", ")}` : "It lists none";
    return {
      error: new Error(`${JSON.stringify(name.slice(0, 255))} is not a module that \`uses\` lists. ${listed}.`),
    };
  };
  runtime.setModuleLoader(load, (importer, name) => pathOf(name, importer === scriptName ? path : importer));
}

function pathOf(name: string, importer: string): string {
  if (!/^\.\.?\//.test(name)) return name.replace(/^\/?(ledger\/)?/, "");
  const parts = importer.split("/").slice(0, -1);
  for (const part of name.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}
