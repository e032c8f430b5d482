import { expect, test } from "vitest";
import { pathOf, playScript, SCRIPTS } from "./play.ts";

test.each(SCRIPTS)("%s", async (name) => {
  await expect(await playScript(name)).toMatchFileSnapshot(pathOf(name));
});
