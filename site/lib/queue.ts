// The owners' queue, worked out once for the overview and every idea's page.
import type { Read } from "#tools/ledger/steering";
import { inOrder, type Need, queueOf } from "#tools/report/queue";
import { now, served, siteData, state } from "./site-data.ts";

export const read: Read = (path) => siteData.bytes(path);

export const needs: Need[] = inOrder([...(served?.needs ?? []), ...queueOf({ state, run: siteData.run, now, read })]);
