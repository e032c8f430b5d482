import { expect, test } from "vitest";
import { forgeHome } from "../../tools/publisher/forge.ts";

test.each([
  ["https://ada:token@forge.invalid/ada/lab.git", "https://forge.invalid/ada/lab"],
  ["http://forge.invalid:3000/ada/lab/", "http://forge.invalid:3000/ada/lab"],
  ["git@forge.invalid:ada/lab.git", "https://forge.invalid/ada/lab"],
  ["ssh://git@forge.invalid:2222/ada/lab.git", "https://forge.invalid/ada/lab"],
  ["/srv/lab.git", undefined],
  ["file:///srv/lab.git", undefined],
  ["C:\\labs\\lab", undefined],
  ["", undefined],
])("the remote %j has the web address %j", (remote, home) => {
  expect(forgeHome(remote)).toBe(home);
});
