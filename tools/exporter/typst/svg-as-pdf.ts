import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { copyFonts } from "../preamble.ts";
import { code, string } from "./code.ts";
import { compilerIn } from "./compiler.ts";

/** One of Gatebook's own drawings, on a page of its size. */
export function svgAsPdf(svg: string): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "gatebook-export-"));
  try {
    copyFonts(folder);
    const page = code`#set document(date:none)\n#set page(width:auto,height:auto,margin:0pt)`;
    const made = compilerIn(folder)(code`${page}\n#image(bytes(${string(svg)}))`);
    if ("fault" in made) throw new Error(`a figure's drawing cannot be read: ${made.fault.message}`);
    return made.pdf;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
