import { z } from "zod";
import { wrongCall } from "../core/diagnostic.ts";
import { offset, sliceOf, tool } from "./tool.ts";

const path = z.string().describe("From the root of your copy, such as ledger/inbox/record.md.");

export const listFiles = tool({
  name: "list_files",
  description: "Lists the files of your copy, with their sizes in bytes.",
  input: { path: z.string().optional().describe("A folder. The whole copy, unless stated."), offset },
  run(copy, input) {
    const lines = copy.list(input.path).map((file) => `${file.path} ${file.size}`);
    return sliceOf(lines.join("\n") || "There are no files in such a folder.", input.offset);
  },
});

export const readFile = tool({
  name: "read_file",
  description: "Gives a file's text. A large file comes in slices.",
  input: { path, offset },
  run: (copy, input) => sliceOf(copy.read(input.path), input.offset) || "[The file is empty.]",
});

export const writeFile = tool({
  name: "write_file",
  description: "Writes a whole file, and makes its folders. Empty content removes a file that you made.",
  input: { path, content: z.string() },
  run: (copy, { path, content }) => (content ? `Wrote ${copy.write(path, content)}.` : `Removed ${copy.remove(path)}.`),
});

export const editFile = tool({
  name: "edit_file",
  description: "Replaces one passage of a file.",
  input: { path, old: z.string().describe("The exact text, which must occur once."), new: z.string() },
  run(copy, input) {
    const text = copy.read(input.path).toString();
    // A model writes line feeds, whatever the file has.
    const spelt = (passage: string): string => (text.includes("\r\n") ? passage.replace(/\r?\n/g, "\r\n") : passage);
    const parts = input.old ? text.split(text.includes(input.old) ? input.old : spelt(input.old)) : [text];
    if (parts.length !== 2)
      throw wrongCall(
        `\`old\` occurs ${parts.length - 1} times in ${input.path}.`,
        "Read the file, and give a passage that occurs exactly once.",
      );
    return `Edited ${copy.write(input.path, parts.join(spelt(input.new)))}.`;
  },
});
