import { CST, type Document, isScalar, Lexer, LineCounter, parseDocument, type Scalar, visit } from "yaml";
import type { Json } from "../core/json.ts";
import { explainFault } from "../records/syntax.ts";

export interface YamlFault {
  message: string;
  mend: string;
  line: number;
}

/** Every value stays the text that was typed: the failsafe schema turns no `0123` into 83. */
export function readLoosely(text: string): { data: Json } | YamlFault {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  try {
    // The library's own check of duplicate keys is quadratic.
    const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, logLevel: "error" } as const;
    const document = parseDocument(text, { ...options, lineCounter });
    const [error] = document.errors;
    if (error) {
      const line = lineAt(error.pos[0]);
      return { ...explainFault(error, text.split("\n", line).at(-1) ?? ""), line };
    }
    const twin = repeatedKey(document);
    if (twin) return { message: `The key ${twin} is given twice.`, mend: "Keep one.", line: lineAt(twin.range?.[0]) };
    return { data: JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 100 }) ?? null)) };
  } catch (error) {
    const message = `The YAML cannot be read: ${(error as Error).message.split("\n")[0]}.`;
    return { message, mend: "Write it with fewer aliases and less nesting.", line: 1 };
  }
}

export function commentsIn(text: string): string[] {
  const tokens = [...new Lexer().lex(text)];
  return tokens.flatMap((token, at) => (token.startsWith("#") && tokens[at - 1] !== CST.SCALAR ? token.trim() : []));
}

function repeatedKey(document: Document): Scalar | undefined {
  let repeated: Scalar | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      const keys = items.map(({ key }) => key).filter((key) => isScalar(key));
      repeated ??= keys.find(({ value }) => seen.size === seen.add(value).size);
    },
  });
  return repeated;
}
