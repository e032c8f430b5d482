import type { Submitted } from "../guest/submit.ts";
import type { Reply } from "./command.ts";
import { replyTo } from "./reduction.ts";

export function replyToSubmitted({ forecast, sent }: Submitted): Reply {
  const { text, failed } = replyTo({ submissions: [forecast], notices: [], size: 0 }, "would");
  const { branch, pull } = sent ?? {};
  const destination = pull
    ? `Submitted as ${pull.url}\nTo mend it: \`git switch ${branch}\`, edit, and \`gatebook submit\`.`
    : branch
      ? `Pushed as ${branch}. No forge is known for this remote, so ask the host to reduce that branch.`
      : "Nothing was sent.";
  const json = { submissions: [forecast], branch, pull: pull?.number, url: pull?.url };
  return { json, text: `${text}\n${destination}`, failed };
}
