import { readFileSync } from "node:fs";
import { sharedData } from "./shared-data.ts";

/** What Crossref or arXiv once answered to a request like this one. */
export function recordedReply(url: URL) {
  const replies = ["crossref", "arxiv"].flatMap((name) =>
    JSON.parse(readFileSync(sharedData(`catalogues/${name}.json`))),
  );
  const reply = replies.find((each) => {
    const recorded = new URL(each.url);
    if (!url.pathname.endsWith(recorded.pathname)) return false;
    const id = url.searchParams.get("id_list");
    if (id) return recorded.searchParams.get("id_list")?.replace(/v\d+$/, "") === id;
    return !recorded.searchParams.get("id_list");
  });
  const { status = 200, headers, body } = reply ?? { status: 404, body: "" };
  return { status, headers, body: typeof body === "string" ? body : JSON.stringify(body) };
}
