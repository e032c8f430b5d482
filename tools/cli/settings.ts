import { shellWord } from "../engines/launch.ts";

/** What an owner must set on GitHub before the workflows can write and publish. */
export function settingsToMake({ branch, keyFile }: { branch: string; keyFile: string }): string {
  return `The workflows are in .github/, with a copy of this Gatebook for them to install (under 2 MB).
On GitHub, once the repository is pushed (docs/github.md in Gatebook's package has the rest):
  1. Settings > Environments: make \`gatebook-ledger\`, and limit it to the branch ${branch}
  2. gh secret set GATEBOOK_KEY --env gatebook-ledger < ${shellWord(keyFile)}
  3. Settings > Pages: set the source to GitHub Actions`;
}

export const BACK_UP =
  "Back it up now: it is one line, so paste it into a password manager, and never into the repository. To restore it, save that line under the same name, or put it in GATEBOOK_KEY.";
