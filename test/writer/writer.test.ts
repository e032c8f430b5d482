import { afterEach, expect, it, vi } from "vitest";
import { openLedger, Writer } from "../../tools/index.ts";
import { idea, Lab } from "../support/lab.ts";

afterEach(() => vi.unstubAllEnvs());

it("a long-lived writer lands offers from memory, and notices what others land between them", async () => {
  const lab = Lab.init().write({ "inbox/draft.md": "not finished" });
  for (const [name, value] of Object.entries(lab.env)) vi.stubEnv(name, value);
  const writer = new Writer(lab.dir);
  const land = async (title: string) => {
    const bytes = Buffer.from(idea(title));
    const changes = [{ path: "inbox/idea.md", type: "file" as const, size: bytes.length, bytes }];
    const offer = { source: title, authority: { via: "working-tree" as const }, base: 1, changes, outside: [] };
    return (await writer.land(offer)).submission.ids;
  };
  expect(await Promise.all([land("A"), land("A")])).toEqual([["I001"], ["I001"]]);
  lab.git("stash", "--quiet", "--include-untracked");
  lab.land({ "inbox/b.md": idea("B") });
  lab.git("stash", "pop", "--quiet");
  expect(await land("C")).toEqual(["I003"]);
  expect((await writer.refresh()).ideas.values()).toEqual(openLedger(lab.path("inbox")).state.ideas.values());
  expect([lab.read("inbox/draft.md"), lab.run("verify").status]).toEqual(["not finished", 0]);
});
