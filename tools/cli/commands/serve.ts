import { serveSite } from "../../publisher/serve.ts";
import type { Call, Reply } from "../command.ts";
import { countOf } from "../count.ts";
import { print } from "../terminal.ts";

/** The reply is printed once the server listens, and the server keeps the process alive. */
export async function run({ dir, options }: Call<{ port?: string }>): Promise<Reply> {
  const port = countOf("--port", options.port, 65535, 0);
  const onRebuild = (failure?: Error): void =>
    print(failure ? `The rebuild failed: ${failure.message}` : "The ledger changed: rebuilt.", process.stderr);
  const { url, close } = await serveSite({ dir, port, onRebuild });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, close);
  return { json: { url }, text: `The dashboard is at ${url} and follows the ledger. Ctrl-C stops it.` };
}
