import { expect, test } from "vitest";
import { bibtexOf } from "../../tools/exporter/bibtex.ts";

test("what a catalogue says is no command in the .bib, and a retraction is kept", () => {
  const work = {
    type: "article-journal",
    title: String.raw`50% of \input{x} & more}`,
    authors: [{ family: "Doe and Sons" }, { family: "Roe", given: "A." }],
    year: 2020,
    venue: "A&A",
    pages: "1-9",
    doi: "10.5555/a}b",
    retracted: true,
  };
  expect(bibtexOf([{ key: "doe", work }])).toContain(String.raw`@article{doe,
  author = {{Doe and Sons} and {Roe}, A.},
  title = {{50\% of {\textbackslash}input{\textbraceleft}x{\textbraceright} \& more{\textbraceright}}},
  journal = {A\&A},
  year = {2020},
  pages = {1--9},
  note = {Retracted},
}`);
});
