import { expect, it } from "vitest";
import { libraryFrom } from "../../tools/cli/add-library.ts";

const WORK = '{"id": "a", "type": "book", "title": "A", "issued": {"date-parts": [[1976]]}}';
const read = (text) => libraryFrom("l.json", Buffer.from(text));

it.each([`[${WORK},]`, `// mine\n[${WORK}]`, `\`\`\`json\n[${WORK}]\n\`\`\``])(
  "a bibliography that is not quite JSON is not taken for data: %#",
  (text) => expect(() => read(text)).toThrow("is not JSON"),
);

it("is known by any of its entries, and data is left alone", () => {
  expect(read(`[{"id": "b", "type": "book"}, ${WORK}]`)).toMatchObject({
    entries: 1,
    diagnostics: [{ rule: "bad-entry" }],
  });
  expect(read('[{"id": 1, "flux": NaN}]')).toBeUndefined();
});
