import { serveToOwner } from "../../owner/serve.ts";
import type { Call, Reply } from "../command.ts";
import { countOf } from "../count.ts";
import { print } from "../terminal.ts";

/** The reply is printed once the server listens, and the server keeps the process alive. */
export async function run({ dir, options }: Call<{ port?: string; as?: string }>): Promise<Reply> {
  const port = countOf("--port", options.port, 65535, 0);
  const onRebuild = (failure?: Error): void =>
    print(failure ? `The rebuild failed: ${failure.message}` : "The ledger changed: rebuilt.", process.stderr);
  const onWarning = (warning: string): void => print(`Warning: ${warning}`, process.stderr);
  const { url, ownerUrl, close } = await serveToOwner({ dir, port, onRebuild, onWarning, as: options.as });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, close);
  const text = `The dashboard is at ${url} and follows the ledger. Ctrl-C stops it.\nTo answer and steer from it, open ${ownerUrl}`;
  return { json: { url, ownerUrl }, text };
}
