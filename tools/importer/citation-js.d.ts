// The little of Citation.js that is used. It ships no types.
declare module "@citation-js/core" {
  export const plugins: { input: { data<Parsed>(input: unknown, type: string): Parsed } };
}
declare module "@citation-js/plugin-bibtex";
declare module "@citation-js/plugin-ris";
