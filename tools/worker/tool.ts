import { z } from "zod";
import type { Copy } from "./copy.ts";

/** The most bytes of text in one answer. */
export const SLICE = 24_000;

export interface Answer {
  text: string;
  failed?: boolean;
}

export interface Tool {
  name: string;
  description: string;
  input: z.ZodObject;
  /** Where this is missing, it is offered in every copy. */
  isOffered?(copy: Copy): boolean;
  run(copy: Copy, input: never): Answer | string | Promise<Answer | string>;
}

export function tool<Shape extends z.ZodRawShape>(
  definition: Omit<Tool, "input" | "run"> & {
    input: Shape;
    run(copy: Copy, input: z.infer<z.ZodObject<Shape>>): ReturnType<Tool["run"]>;
  },
): Tool {
  return { ...definition, input: z.object(definition.input) };
}

export const offset = z.number().min(0).optional().describe("The byte to start at, for the next slice of a long text.");

/** A slice ends between two characters, and says how to get the next. */
export function sliceOf(content: Buffer | string, from = 0): string {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const boundary = (at: number): number => {
    let index = Math.min(Math.floor(at), bytes.length);
    for (let back = 0; back < 3 && index > 0 && ((bytes[index] ?? 0) & 0xc0) === 0x80; back++) index--;
    return index;
  };
  const [start, end] = [boundary(from), boundary(from + SLICE)];
  const slice = bytes.subarray(start, end);
  if (slice.includes(0)) return `[This is not text. It has ${bytes.length} bytes, which code can read.]`;
  if (slice.length === bytes.length) return slice.toString();
  const next = end < bytes.length ? ` For more, call again with offset ${end}.` : "";
  return `${slice}\n[Bytes ${start} to ${end} of ${bytes.length}.${next}]`;
}
