import { expect, it } from "vitest";
import { identifierOf, isTitleOf, workFrom } from "../../tools/core/works.ts";

const tex = String.raw;
const isTitle = (title, typed) => isTitleOf(workFrom({ title, authors: [] }), typed);

it.each([
  [tex`$\gamma$-ray bursts`, "γ-ray bursts"],
  ["α-Synuclein", tex`$\alpha$-synuclein`],
  ["α-Synuclein", "alpha-synuclein"],
  [tex`$\Lambda$CDM at $z\sim2$`, "ΛCDM at z ~ 2"],
  [tex`10 M$_\odot$`, "10 M☉"],
  [tex`Erd\H{o}s, \v{C}ech and Schr\"odinger`, "Erdős, Čech and Schrödinger"],
  [tex`$\mathcal{O}(n \log n)$ for {\em all} \textsc{Sat}`, "O(n log n) for all SAT"],
  ["Parkinson&#8217;s &amp;amp; age&nbsp;&#x2013; a review", "Parkinson's & age - a review"],
  ["CO<inf>2</inf> and <math><mi>x</mi></math>", "CO₂ and x"],
  ["Straße", "STRASSE"],
  ["RETRACTED: A cure: a trial", "A cure"],
])("%s may be typed as %s", (title, typed) => expect(isTitle(title, typed)).toBe(true));

it.each([
  ["α-Synuclein", tex`$\beta$-synuclein`],
  [tex`$n \log n$`, "n n"],
  ["RETRACTED: A cure", "Retracted"],
])("%s is not %s", (title, typed) => expect(isTitle(title, typed)).toBe(false));

it.each([
  ["doi: https://doi.org/10.1000/AB", { doi: "10.1000/ab" }],
  ["doi.org/10.1000/ab", { doi: "10.1000/ab" }],
  ["https://arxiv.org/abs/2001.00001v2?context=cs", { arxiv: "2001.00001" }],
  ["https://arxiv.org/pdf/2001.00001#page=2", { arxiv: "2001.00001" }],
])("%s names a work", (typed, identifier) => expect(identifierOf(typed)).toEqual(identifier));
