import type { APIRoute, GetStaticPaths } from "astro";
import { ID_NOUNS } from "#tools/core/ids";
import { idTargets } from "#tools/publisher/ids";
import { state } from "../../../lib/site-data.ts";

export const getStaticPaths: GetStaticPaths = () => {
  const all = [...idTargets(state)];
  return Object.keys(ID_NOUNS).map((letter) => ({
    params: { letter },
    props: { given: all.filter(([id]) => id.startsWith(letter)) },
  }));
};

export const GET: APIRoute = ({ props }) => Response.json(Object.fromEntries(props.given));
