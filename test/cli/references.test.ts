import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { arxivOf, doiOf } from "../../tools/core/works.ts";
import { findRepository } from "../../tools/git/git.ts";
import { readBibliography } from "../../tools/importer/bibliography.ts";
import { withReferences } from "../../tools/report/citations.ts";
import { tryCatalogues } from "../../tools/runner/doctor/catalogues.ts";
import { openLedger } from "../../tools/store/open.ts";
import { askerOf } from "../../tools/web/catalogues/ask.ts";
import { findWork, searchCatalogue } from "../../tools/web/catalogues/catalogues.ts";
import { Lab, record, results, scratch } from "../support/lab.ts";
import { recordedReply } from "../support/recorded-catalogues.ts";
import { describeWithSharedData } from "../support/shared-data.ts";

const asked = [];
let answer = (_url, _request) => ({ status: 404, body: "" });
let at = "";
const server = createServer((request, reply) => {
  const url = new URL(request.url, at);
  asked.push({ url, headers: request.headers });
  const { status = 200, headers, body } = answer(url, request);
  reply.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
});

beforeAll(async () => {
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  at = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => server.close().closeAllConnections());

const mirror = (name) => ({ name, url: `${at}/${name}` });
const terms = (...names) => ({ catalogues: names.map(mirror), allowedHosts: ["127.0.0.1"], seconds: 30 });
const find = (name, identifier) => findWork(identifier, terms(name), new Map());

test.each([
  [
    "10.1038/SREP16696",
    "https://doi.org/10.1038%2Fsrep16696",
    "doi: 10.1038/srep16696",
    "dx.doi.org/10.1038/srep16696",
  ],
])("a DOI is read as people type it", (...typed) => {
  expect(typed.map(doiOf)).toEqual(typed.map(() => "10.1038/srep16696"));
});

test("an arXiv id is read as people type it", () => {
  const typed = ["arXiv:2102.02200v3 [hep-ph]", "https://arxiv.org/pdf/2102.02200.pdf", "10.48550/arXiv.2102.02200"];
  expect(typed.map(arxivOf)).toEqual(typed.map(() => "2102.02200"));
  expect(["math.GT/0309136", "abc", "2102"].map(arxivOf)).toEqual(["math/0309136", undefined, undefined]);
});

describeWithSharedData("on the catalogues' recorded replies", () => {
  let lab: Lab;
  const add = async (fields) => {
    lab.git("clean", "-fdq");
    lab.write({ "inbox/a.md": record({ kind: "reference", agent: "ada/claude", ...fields }) });
    const reduction = JSON.parse((await lab.start("reduce", "--json")).output);
    return [...results(reduction), ...reduction.submissions[0].diagnostics.map(({ message }) => message)];
  };

  beforeAll(() => {
    answer = recordedReply;
    lab = Lab.init(undefined, { rules: 2 });
    const policy = `allowedHosts: [127.0.0.1]\ncatalogues: ${JSON.stringify(["crossref", "arxiv"].map(mirror))}\n`;
    lab.land({ "ledger.yaml": `${lab.read("ledger.yaml")}${policy}` });
  });

  test("a real work lands as the catalogue describes it, and `verify` needs no catalogue", async () => {
    const title =
      "single-molecule FRET studies on alpha synuclein oligomerization of Parkinson's disease genetically related mutants.";
    expect(await add({ key: "tosatto2015", doi: "https://doi.org/10.1038/SREP16696", title })).toEqual(["landed W001"]);
    expect(lab.entries().at(-1).effects).toMatchObject([
      { catalogue: "crossref", work: { year: 2015, venue: "Scientific Reports", doi: "10.1038/srep16696" } },
    ]);
    expect(await add({ key: "nguyen2021", arxiv: "arXiv:2104.12255v1", title: "0" })).toEqual(["landed W002"]);
    asked.length = 0;
    expect([(await lab.start("verify", "--replay")).status, asked]).toEqual([0, []]);
  });

  test("an invented DOI, a real DOI under another title and a key that is taken are refused", async () => {
    expect(await add({ key: "a", doi: "10.1371/notarealdoi", title: "Any" })).toEqual([
      "refused",
      "10.1371/notarealdoi is not in crossref",
    ]);
    const other = {
      doi: "10.1109/icdcsw.2003.1203662",
      title: "Accurate and explicit differentiation of wireless and congestion losses",
    };
    expect(await add({ ...other, key: "a", title: "Pulsars" })).toEqual([
      "refused",
      expect.stringContaining(other.title),
    ]);
    expect(await add({ ...other, key: "tosatto2015" })).toEqual([
      "refused",
      expect.stringContaining("already has the key"),
    ]);
    expect(await add({ ...other, key: "arya" })).toEqual(["landed W003"]);
  });

  test("the doctor names a catalogue that fails, and offers the library where none answers", async () => {
    const verdicts = () => tryCatalogues(openLedger(lab.dir).state, findRepository(lab.dir));
    onTestFinished(() => {
      answer = recordedReply;
    });
    answer = (url) => (url.pathname.startsWith("/arxiv") ? { status: 403, body: "" } : recordedReply(url));
    expect((await verdicts()).map(({ level }) => level)).toEqual(["ok", "warning"]);
    answer = () => ({ status: 403, body: "" });
    expect(JSON.stringify(await verdicts())).toContain("--catalogues library");
  });

  test("arXiv is asked twice before an id is called unknown", async () => {
    asked.length = 0;
    expect(await find("arxiv", { arxiv: "0808.05394" })).toEqual({ asked: ["arxiv"] });
    expect(asked).toHaveLength(2);
  });

  test("`search` takes hits from each catalogue in turn", async () => {
    const { hits } = JSON.parse((await lab.start("search", "ecology", "--count", "5", "--json")).output);
    expect(hits.map(({ catalogue }) => catalogue)).toEqual(["crossref", "arxiv", "crossref", "arxiv", "arxiv"]);
  });
});

describe("on made-up replies", () => {
  const doi = "10.5555/abc";
  const work = { title: "A title", authors: [{ family: "Doe", given: "Jo" }], year: 2020, doi };

  test.each([
    [
      "datacite",
      "/datacite/dois/10.5555/abc",
      {
        data: {
          attributes: { doi, titles: [{ title: "A title" }], creators: [{ name: "Doe, Jo" }], publicationYear: 2020 },
        },
      },
      {},
    ],
    [
      "openalex",
      "/openalex/works/doi:10.5555/abc",
      {
        doi: `https://doi.org/${doi}`,
        display_name: "A title",
        publication_year: 2020,
        authorships: [{ author: { display_name: "Jo Doe" } }],
        is_retracted: true,
      },
      { retracted: true },
    ],
    [
      "ads",
      "/ads/v1/search/query",
      {
        response: {
          docs: [
            { title: ["A title"], author: ["Doe, Jo"], year: "2020", doi: [doi], identifier: ["arXiv:2001.00001"] },
          ],
        },
      },
      { arxiv: "2001.00001" },
    ],
    [
      "crossref",
      "/crossref/works/10.5555/abc",
      {
        message: {
          DOI: doi,
          title: ["A <i>title</i>"],
          author: work.authors,
          issued: { "date-parts": [[2020]] },
          "updated-by": [{ type: "retraction" }],
        },
      },
      { retracted: true },
    ],
  ])("%s is read, and its mirror is sent no key", async (name, path, body, more) => {
    vi.stubEnv("OPENALEX_API_KEY", "made-up-key").stubEnv("ADS_API_TOKEN", "made-up-key");
    onTestFinished(() => vi.unstubAllEnvs());
    answer = (url) => (url.pathname === path ? { body } : { status: 404, body: "" });
    expect(await find(name, { doi })).toMatchObject({ work: { ...work, ...more } });
    expect(JSON.stringify(asked.at(-1))).not.toContain("made-up-key");
  });

  test("a key goes to its catalogue's own address, and does not follow a redirect to another", async () => {
    vi.stubEnv("MADE_UP_TOKEN", "made-up-key");
    onTestFinished(() => vi.unstubAllEnvs());
    const own = { url: at, milliseconds: 0, key: { variable: "MADE_UP_TOKEN", as: "bearer" } };
    answer = () => ({ status: 302, headers: { location: `${at.replace("127.0.0.1", "localhost")}/away` }, body: "" });
    asked.length = 0;
    await expect(askerOf({ name: "ads" }, own, terms())("/x")).rejects.toThrow("it answers 302");
    expect(asked.map(({ headers }) => headers.authorization)).toEqual(["Bearer made-up-key"]);
  });

  test("a passing fault is tried again; a lasting one, or a page that is no reply, is a wait and no refusal", async () => {
    const faults = [
      { status: 429, headers: { "retry-after": "0" }, body: "" },
      { status: 503, body: "" },
    ];
    answer = () => faults.shift() ?? { body: { message: { DOI: doi, title: ["A title"] } } };
    expect(await find("crossref", { doi })).toMatchObject({ work: { doi } });
    for (const reply of [
      { status: 429, headers: { "retry-after": "3600" }, body: "" },
      { body: "<html>Sign in</html>" },
    ]) {
      answer = () => reply;
      await expect(find("crossref", { doi })).rejects.toMatchObject({ code: "no-sandbox" });
    }
  });

  test("a long search is paged until the hits run out", async () => {
    answer = ({ searchParams }) => {
      const offset = Number(searchParams.get("offset"));
      const items = Array.from({ length: Math.min(100, 230 - offset) }, (_, index) => ({
        title: [`${offset + index}`],
      }));
      return { body: { message: { items } } };
    };
    const hits = await searchCatalogue(mirror("crossref"), "x", 500, terms(), new Map());
    expect(hits.map(({ title }) => Number(title))).toEqual([...Array(230).keys()]);
  });
});

describe("an owner's library", () => {
  const BIB = String.raw`% Made up
@string{jm = "Journal of Mice"}
@ARTICLE{2020MNRAS.491..49D, author = {{Doe}, J. and {M{\"u}ller}, S.~K.}, title = "{A *bright* <b>one</b> at $\alpha$}",
  journal = {\mnras}, year = 2020, eprint = {1911.09670}}
@article{broken, title = {Never closed, year = 2001}
@article{roe2018, title = {Mice [x](javascript:y)}, author = {Roe, Al and others}, journal = jm, year = {2018}, doi = {10.5555/MICE}}
@misc{roe2018, title = {Another}}
`;

  test("keeps the entries around a broken one, and names that by its line", () => {
    const { library, diagnostics } = readBibliography("a.bib", BIB, "bibtex");
    expect(library).toMatchObject({
      "2020MNRAS.491..49D": { authors: [{ family: "Doe" }, { family: "Müller" }], venue: "MNRAS", arxiv: "1911.09670" },
      roe2018: { venue: "Journal of Mice", authors: [{ family: "Roe", given: "Al" }], doi: "10.5555/mice" },
    });
    expect(diagnostics.map(({ line }) => line)).toEqual([5, 7]);
  });

  test("gives the same work from RIS and from CSL-JSON, and makes up a key where there is none", () => {
    const ris = "TY  - JOUR\nTI  - Mice\nAU  - Roe, Al\nPY  - 2018\nT2  - J\nDO  - 10.5555/mice\nER  - \n";
    const item = {
      id: "http://zotero.org/users/1/items/A",
      type: "article-journal",
      title: "Mice",
      "container-title": "J",
    };
    const csl = [
      { ...item, author: [{ family: "Roe", given: "Al" }], issued: { "date-parts": [["2018"]] }, DOI: "10.5555/mice" },
    ];
    const { library } = readBibliography("a.json", JSON.stringify(csl), "csl");
    expect(Object.keys(library)).toEqual(["roe2018"]);
    expect(readBibliography("a.ris", ris, "ris")).toEqual({ library, diagnostics: [] });
  });

  test("may be larger than a record", () => {
    const [lab, file] = [Lab.init(undefined, { rules: 2 }), join(scratch(), "large.json")];
    const items = Array.from({ length: 700 }, (_, n) => ({
      id: `w${n}`,
      type: "book",
      title: `${n} ${"mice ".repeat(90)}`,
    }));
    writeFileSync(file, JSON.stringify(items));
    lab.ok("add", file);
    expect(lab.read("library/large.json").length).toBeGreaterThan(256 * 1024);
    expect(lab.ok("reduce")).toContain("700 works");
    expect(lab.json("verify", "--replay").ok).toBe(true);
  });

  test("lands from a file as Windows saves it, is searched with no network, and is cited as text", () => {
    const lab = Lab.init(undefined, { rules: 2 });
    const file = join(scratch(), "My Library.BIB");
    writeFileSync(file, `\ufeff${BIB.replaceAll("\n", "\r\n")}`);
    expect(lab.ok("add", file)).toMatch(/BIB:5: warning[\s\S]*library\/my-library.json, with 2 works/);
    lab.ok("reduce");
    expect(lab.ok("search", "--catalogue", "library", "MICE")).toMatch(/^@roe2018: Roe \(2018\)/);
    expect(lab.json("verify", "--replay").ok).toBe(true);

    const { state, read } = openLedger(lab.dir);
    const draft =
      "As @roe2018 says [see @2020MNRAS.491..49D, p. 3; -@roe2018], not `@roe2018` or [@nobody].\n\n# References\n\n# End\n";
    expect(withReferences(state, draft, read).split("\n").filter(Boolean)).toEqual([
      "As Roe (2018) says (see Doe \\& Müller 2020, p. 3; 2018), not `@roe2018` or [@nobody].",
      "# References",
      "- Doe, J., Müller, S. K. (2020). A \\*bright\\* one at α. MNRAS. [arXiv:1911.09670](<https://arxiv.org/abs/1911.09670>)",
      "- Roe, A. (2018). Mice \\[x\\](javascript:y). Journal of Mice. [10.5555/mice](<https://doi.org/10.5555/mice>)",
      "# End",
    ]);
    const work = { type: "book", title: "Cold fusion", authors: [{ family: "Poe" }], year: 1989, retracted: true };
    state.references.set("poe", { work }, state.size);
    expect(withReferences(state, "See [@poe].", read)).toMatch(/\(Poe 1989, retracted\).*- \*\*Retracted\.\*\* Poe/s);
  });
});
