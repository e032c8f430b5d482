// Whether the files and addresses that a record names can be used.
import type { Problem } from "./diagnostic.ts";
import type { Policy } from "./generated/types.ts";
import { hostOf, isAllowedHost } from "./hosts.ts";
import type { CoreState } from "./state.ts";
import { likeliest } from "./wording.ts";

export type Files = Pick<CoreState, "files" | "spellings">;

export function digestOfEvidence(
  path: string,
  { files, spellings }: Files,
  refuse: (problem: Problem) => void,
): string {
  const file = path.startsWith("evidence/") ? files.get(path) : undefined;
  if (file && !file.redacted) return file.sha256;
  const evidence = spellings.values().filter((spelt) => !spelt.endsWith("/"));
  const meant = file ? undefined : (evidence.find((spelt) => spelt.endsWith(`/${path}`)) ?? likeliest(path, evidence));
  refuse({
    rule: "unknown-file",
    message: file ? `${path} has been redacted` : `there is no evidence file ${path}`,
    mend: meant ? `Did you mean ${meant}?` : "Add the file under ledger/evidence/, and name it from `evidence/` on.",
  });
  return "";
}

export function checkAddress(
  url: string,
  { allowedHosts }: Pick<Policy, "allowedHosts">,
  refuse: (problem: Problem) => void,
): void {
  const host = hostOf(url);
  if (host && isAllowedHost(host, allowedHosts) && !/^\w+:\/\/[^/]*@/.test(url)) return;
  refuse({
    rule: "host-not-allowed",
    message:
      host && !isAllowedHost(host, allowedHosts)
        ? `${host} is not an allowed host`
        : "this is not a plain address, with no user or password",
    mend: "Use one of `allowedHosts` in ledger.yaml, or ask an owner to add this one.",
  });
}
