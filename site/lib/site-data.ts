// The ledger that this build shows, and the addresses of its things under the site's base.
import { authorOf } from "#tools/core/people";
import { policyOf, rulesOf } from "#tools/core/state";
import { addressOf, agentAddress, fileAddress } from "#tools/publisher/addresses";
import { request, siteData } from "#tools/publisher/current-build";
import { encodePath } from "#tools/publisher/forge";
import type { Links } from "../signed/parts.ts";

export { siteData };
export const { served, base } = request;
export const { state, now } = siteData;
export const policy = policyOf(state);
export const rules = rulesOf(state);

export function at(address: string): string {
  return base + address;
}

export function hrefOf(id: string): string | undefined {
  const address = addressOf(state, id);
  return address && at(address);
}

export function fileHref(path: string): string | undefined {
  const address = fileAddress(state, path);
  return address && siteData.has(path) ? at(address) : undefined;
}

export const links: Links = {
  base,
  record: (name) => hrefOf(name.endsWith(".md") ? (siteData.ideaFrom(name) ?? "") : name),
  agent: (agent) => (authorOf(state, agent) ? at(agentAddress(agent)) : undefined),
  file: fileHref,
};

export function sourceHref(path: string): string | undefined {
  return siteData.forge && !state.files.get(path)?.redacted ? siteData.forge + encodePath(path) : undefined;
}

/** Splits a list into pages that count from 1. An empty list has one page. */
export function paged<T>(items: readonly T[], length: number): { number: number; of: number; items: T[] }[] {
  const of = Math.max(1, Math.ceil(items.length / length));
  return Array.from({ length: of }, (_, index) => ({
    number: index + 1,
    of,
    items: items.slice(index * length, (index + 1) * length),
  }));
}

/** A page's part of its address. The first has none. */
export function laterPage(number: number): string | undefined {
  return number > 1 ? String(number) : undefined;
}
