import type { APIRoute, GetStaticPaths } from "astro";
import { fileAddress } from "#tools/publisher/addresses";
import { siteData, state } from "../../lib/site-data.ts";

export const getStaticPaths: GetStaticPaths = () => {
  const published = state.files.entries().flatMap(([path]) => {
    const address = fileAddress(state, path);
    return address && siteData.has(path) ? [[address.replace("files/", ""), path] as const] : [];
  });
  return [...new Map(published)].map(([name, path]) => ({ params: { name }, props: { given: path } }));
};

export const GET: APIRoute = ({ props }) => new Response(new Uint8Array(siteData.bytes(props.given) ?? []));
