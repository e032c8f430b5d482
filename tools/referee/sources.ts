import { hostOf, isAllowedHost } from "../core/hosts.ts";
import type { BodyMeasures } from "../core/rule-context.ts";
import { policyOf } from "../core/state.ts";
import type { RefereeContext } from "./effects.ts";

const DOI = /^(doi:\s?)?10\.\d{4,9}\/\S+$/i;

const MOST_HOSTS = 50;

/** The log keeps only so many of a text's hosts. One more shows that there are too many to check. */
export function hostsIn(body: string, { hostsLinked }: BodyMeasures): string[] {
  return hostsLinked(body).slice(0, MOST_HOSTS + 1);
}

export function checkSources(sources: string[], pointer: string, context: RefereeContext): void {
  for (const [index, source] of sources.entries()) checkSource(source, `${pointer}/${index}`, context);
}

/** A source is a URL on an allowed host, a DOI, or an evidence file. */
export function checkSource(source: string, pointer: string, context: RefereeContext): void {
  const host = /^https?:\/\/\S+$/i.test(source) ? hostOf(source) : undefined;
  const file = source.startsWith("evidence/") ? context.state.files.get(source) : undefined;
  if (host) checkHosts([host], pointer, context);
  else if (!DOI.test(source) && (!file || file.redacted)) {
    context.refuse(pointer, {
      rule: "bad-source",
      message: `"${source}" is not a URL, a DOI or an evidence file that the ledger has`,
      mend: "Write it as https://arxiv.org/abs/…, as 10.1000/xyz, or as evidence/… with the file added.",
    });
  }
}

export function checkHosts(hosts: string[], pointer: string, context: RefereeContext): void {
  const { allowedHosts } = policyOf(context.state);
  if (hosts.length > MOST_HOSTS) {
    const message = `this text links to over ${MOST_HOSTS} hosts`;
    context.refuse(pointer, { rule: "host-not-allowed", message, mend: "Put the list in an evidence file." });
  }
  for (const host of hosts.filter((each) => !isAllowedHost(each, allowedHosts))) {
    const mend = `Cite it by DOI or from ${allowedHosts.slice(0, 3).join(", ")}…, or ask an owner to add the host to \`allowedHosts\`.`;
    context.refuse(pointer, { rule: "host-not-allowed", message: `links to ${host} are not allowed`, mend });
  }
}
