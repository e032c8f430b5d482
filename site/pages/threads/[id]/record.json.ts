import type { APIRoute, GetStaticPaths } from "astro";
import { threadRecorder } from "#tools/reducer/thread-record";
import { edition, state } from "../../../lib/edition.ts";

const recordOf = threadRecorder({
  ...edition.ledger,
  read: (path) => (state.files.get(path) ? edition.bytes(path) : edition.ledger.read(path)),
});

export const getStaticPaths: GetStaticPaths = () =>
  state.threads.values().map(({ id }) => ({ params: { id }, props: { id } }));
export const GET: APIRoute = ({ props: { id } }) => Response.json(recordOf(id));
