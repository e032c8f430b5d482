import type { APIRoute, GetStaticPaths } from "astro";
import { threadRecorder } from "#tools/store/thread-record";
import { siteData, state } from "../../../lib/site-data.ts";

const recordOf = threadRecorder(
  {
    ...siteData.ledger,
    read: (path) => (state.files.get(path) ? siteData.bytes(path) : siteData.ledger.read(path)),
  },
  siteData.prove,
);

export const getStaticPaths: GetStaticPaths = () =>
  state.threads.values().map(({ id }) => ({ params: { id }, props: { id } }));
export const GET: APIRoute = ({ props: { id } }) => Response.json(recordOf(id));
