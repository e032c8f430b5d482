import type { Library } from "../core/library.ts";

/** The owner's library. These are real works, with their author lists cut short. No catalogue has checked them. */
export const LIBRARY: Library = {
  bachetti2014: {
    type: "article-journal",
    title: "An ultraluminous X-ray source powered by an accreting neutron star",
    authors: [
      { family: "Bachetti", given: "M." },
      { family: "Harrison", given: "F. A." },
      { family: "Walton", given: "D. J." },
      { family: "Grefenstette", given: "B. W." },
      { family: "Chakrabarty", given: "D." },
      { family: "Fürst", given: "F." },
    ],
    year: 2014,
    venue: "Nature",
    volume: "514",
    pages: "202-204",
    doi: "10.1038/nature13791",
  },
};
