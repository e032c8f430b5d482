/**
 * JavaScript that runs inside the engine before an anchor's code. It is a function of the host's three callbacks, which
 * the code never sees. It defines `console` and `readInput`, and returns a function that describes a thrown value.
 *
 * Text crosses the boundary as JSON, since the engine's own crossing ends a string at its first NUL.
 */
export const PRELUDE = `(print, refusalToRead, pieceOf, outputBytes) => {
  "use strict";
  const { parse, stringify } = JSON;
  const show = (value) =>
    typeof value === "object" && !(value instanceof Error) ? stringify(value) : String(value);
  const ignore = () => {};

  globalThis.console = {
    log(...values) {
      print(stringify(values.map(show).join(" ").slice(0, outputBytes)));
    },
    error: ignore,
    warn: ignore,
  };

  globalThis.readInput = (path) => {
    const name = stringify(String(path));
    const refusal = refusalToRead(name);
    if (refusal) throw new Error(refusal);
    const pieces = [];
    for (let piece; (piece = pieceOf(name, pieces.length)); ) pieces.push(parse(piece));
    return pieces.join("");
  };

  // A template always gives a string, whichever built-ins the code has replaced.
  const brief = (value) => stringify(\`\${String(value).slice(0, 2000)}\`);
  return (thrown) => [brief(show(thrown)), brief(thrown?.stack)];
}`;
