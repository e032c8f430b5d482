import { expect, it } from "vitest";
import { readBibliography } from "../../tools/importer/bibliography.ts";

const tex = String.raw;

it.each([
  [
    tex`title = "{{\ensuremath{\gamma}}-rays at z {\ensuremath{\sim}} 2 from 10 M$_{{\ensuremath{\odot}}}$}"`,
    { title: "γ-rays at z ∼ 2 from 10 M☉" },
  ],
  [tex`title = {T}, author = {{Rodr{\'\i}guez}, G. and et al.}`, { authors: [{ family: "Rodríguez", given: "G." }] }],
  [tex`title = {T}, booktitle = {\procspie}`, { venue: "Proc. SPIE" }],
  [tex`title = {T}, booktitle = {\unheard}`, { venue: "unheard" }],
  [tex`title = {T}, doi = {10.1000/a\_b}`, { doi: "10.1000/a_b" }],
  [tex`title = {T}, doi = {10.1000/a{\_}b}`, { doi: "10.1000/a_b" }],
  ["title = {T}, url = {https://doi.org/10.1000/ab}", { doi: "10.1000/ab" }],
  ["title = {T}, year = {2001a}", { year: 2001 }],
  ["title = {T}, date = {2020-03-04}", { year: 2020 }],
  ["title = {T}, abstract = {It costs $5}", { title: "T" }],
  ["title = {T}, abstract = {It rose by 5\n% in a year},\n% note = {old},\nyear = 1999", { year: 1999 }],
  ["title = {T},\n%note = {an old\n%one},\nyear = 1999}\n%@book{b,\n%title = {U},\n%", { year: 1999 }],
  ["title = {T}, crossref = {Whole}", { title: "T", venue: "A meeting", year: 1998 }],
])("a BibTeX entry with %s", (fields, work) => {
  const text = `@inproceedings{a, ${fields}}\n@proceedings{whole, title = {All}, booktitle = {A meeting}, year = 1998}`;
  expect(readBibliography("l.bib", text, "bibtex")).toMatchObject({ library: { a: work }, diagnostics: [] });
});

it("reads a preprint's id from its journal in RIS", () => {
  const text = "TY  - JOUR\nT1  - T\nA1  - Kim, B\nJO  - arXiv preprint arXiv:2001.00001\nY1  - 2020\nER  - \n";
  expect(readBibliography("l.ris", text, "ris").library).toMatchObject({ kim2020: { arxiv: "2001.00001" } });
});

it.each(["2019-01-02", { literal: "Spring 2019" }, { raw: "2019" }])("reads CSL's date %j", (issued) => {
  const author = [{ family: "Berg", given: "A.", "dropping-particle": "van" }];
  const { library } = readBibliography("l.json", JSON.stringify([{ id: "a", title: "T", issued, author }]), "csl");
  expect(library).toMatchObject({ a: { year: 2019, authors: [{ family: "Berg", given: "A. van" }] } });
});
