import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { columnFault, withColumnChanged } from "../../tools/core/data-table.ts";
import { describeWithSharedData, sharedData } from "../support/shared-data.ts";

function changed(text, column, change, encoding: BufferEncoding = "utf8") {
  const bytes = Buffer.from(text, encoding);
  const fault = columnFault(bytes, column, Object.keys(change)[0] as "add");
  return fault ?? Buffer.from(withColumnChanged(bytes, column, change)).toString(encoding);
}

describe("a column, as people save it", () => {
  // «before→after» marks each cell that a factor of 10 must change.
  it.each([
    ["commas", "b", "a,b\n1,«2→20»\n3,«4.5→45»\n"],
    ["no header", 2, "1,«2→20»\n3,«4→40»"],
    ["digits for a number", "2", "a,b\n1,«2→20»\n3,«4→40»"],
    ["digits that are a header", "1", "t,2,1\n1,5,«2→20»\n3,6,«4→40»"],
    ["years for headers", "2020", "land,2019,2020\nx,5,«2→20»\ny,6,«4→40»"],
    ["another case, quotes and space", "rate", 'a, " Rate "\n1, «2→20» \n3, "«4→40»"\n'],
    ["the exact header first", "B", "b,B\n1,«2→20»\n3,«4→40»"],
    ["decimal commas", "b", "a;b\n1,5;«2,25→22,5»\n3,5;«4→40»\n"],
    ["decimal commas and no header", 2, "1,5;«2,25→22,5»\n3,5;«4,5→45»\n"],
    ["decimal commas between spaces", 2, "1,5 «2,25→22,5»\n3,5 «4,5→45»\n"],
    ["decimal commas in one column", "b", "b\n«2,25→22,5»\n«4,5→45»\n"],
    ["semicolons inside cells", "b", "a,b,c\n1,«2→20»,x;y\n3,«4→40»,z;w\n"],
    ["tabs, with blanks and spaces", "b", "the name\ta\tb\nNGC 55\t\t«2→20»\nNGC 56\t1\t«4→40»\n"],
    ["tabs that line up", "b", "a\t\tb\nlong_name\t«2→20»\nx\t\t«4→40»\n"],
    ["runs of spaces", "b", "  a    b\n  1    «2→20» # why\n 30    «4→40»\n"],
    ["quoted separators and line breaks", "b", 'a,b\n"x,1\n# ""y"",2",«2→20»\nz,«4→40»\n'],
    ["CRLF, a mark and sep=", "a", "\ufeffsep=;\r\na;b\r\n«1→10»;2\r\n\r\n;\r\n«3→30»;4\r\n"],
    ["CR alone", "b", "a,b\r1,«2→20»\r3,«4→40»\r"],
    ["titles", 2, "Survey of 2024,,\nExported,2025,\n\na,b,c\n1,«2→20»,3\n3,«4→40»,5\n"],
    ["a title over spaces", 1, "Run 7 of the survey\na b\n«1→10» 2\n«3→30» 4\nEnd of the run\n"],
    ["a row of units", "b", "a,b\ns,m\n1,«2→20»\n3,«4→40»\n"],
    ["comments", "b", "# b,a\na,b\n% 1,2\n1,«2→20»\n! 3,4\n3,«4→40»\n"],
    ["a header in a comment", "b", "# b first\n# a b\n1 «2→20»\n3 «4→40»\n"],
    ["a comment over whole numbers", 2, "# data\n1,«2→20»\n3,«4→40»\n"],
    ["QDP", "Time", "READ SERR 2\n!Time Rate Err\nLAB X Time\n«1→10» 2 3\nNO NO NO\nLOG Y 2\n«4→40» NO 6\n"],
    ["missing values", "b", "a,b\n1,NA\n2,\n#N/A,«2→20»\n4,nan\n5,«4→40»\n"],
    ["ragged rows", "b", "a,b,c\n1,«2→20»\n2\n3,«4→40»,5\n4,«5→50»,6,see note\n"],
    ["ragged rows between spaces", "b", "a b c\n1 «2→20» 3\n22 «3→30»\n3 «4→40» 5\n"],
    ["a year for a header, as a number", 2020, "land,2019,2020\nx,5,«2→20»\ny,6,«4→40»"],
    ["R's row names", "a", '"a" "b"\n"1" «2.5→25» 3\n"2" «4→40» 5\n"3" «6→60» 7\n'],
    ["R's row names and tabs", "b", "a\tb\ng1\t2\t«3→30»\ng2\t4\t«5→50»\ng3\t6\t«7→70»\n"],
    ["spaces in cells between tabs", "v", "n\tat\tv\n1\t12 30\t«2→20»\n2\t13 45\t«4→40»\n"],
    ["an instrument's settings", "v", "Model,X\nGain,5\nTemp,20\n\nt,v\n1,«2→20»\n3,«4→40»\n5,«6→60»\n"],
    ["settings between spaces", 2, "Gain: 5\nTemp: 20\nt v\n1 «2→20»\n3 «4→40»\n5 «6→60»\n"],
    ["Fortran", "b", "a b\n1 «1.0D+03→10000»\n2 «-.5d0→-5»\n"],
  ])("%s", (_, column, marked) => {
    const side = (which) => marked.replace(/«(.*?)→(.*?)»/g, which);
    expect(changed(side("$1"), column, { times: 10 })).toBe(side("$2"));
  });

  it.each(["utf8", "latin1", "utf16le"] as const)("keeps its bytes in %s", (encoding) => {
    const mark = encoding === "utf16le" ? "\ufeff" : "";
    expect(changed(`${mark}où\tµm\nà\t1\né\t2\n`, "µm", { add: 1 }, encoding)).toBe(`${mark}où\tµm\nà\t2\né\t3\n`);
  });
});

describe("a fault", () => {
  it.each([
    ["", 1, { code: "not-a-table" }],
    ["a,b\n", 1, { code: "not-a-table" }],
    ["a,b\n1,\0\n", 1, { code: "not-a-table" }],
    ['{\n"a": 1,\n"b": 2\n}', 1, { code: "not-a-table" }],
    ["a,b\n1,2\n", "c", { code: "no-column", column: "c", columns: ["a", "b"] }],
    ["1,2\n3,4\n", 3, { code: "no-column", columns: ["1", "2"] }],
    ["a,b\n1,2\n", 0, { code: "no-column" }],
    ["a,a\n1,2\n", "a", { code: "ambiguous-column" }],
    ["Title\n1,2\n3,4\n", 1, { code: "ambiguous-column" }],
    ["a,b\nx,2\ny,3\n", "a", { code: "no-numbers" }],
    ["a,b\n0,2\n0.0,3\n", "a", { code: "constant-column" }],
    ["a  b  c\n1  2  3\n4     6\n7  8  9\n", "b", { code: "uneven-row", line: 3 }],
    ["a,b\nx,1\ny, east,2\nz,3\n", "b", { code: "uneven-row", line: 3 }],
    ['a,b\n1,"1,234"\n2,5\n', "b", { code: "unclear-number", line: 2, cell: "1,234" }],
    ["a;b\n1,5;1.234\n2,5;5\n", "b", { code: "unclear-number", cell: "1.234" }],
    ["a,b\nx,about 2\ny,3\nz,4\n", "b", { code: "unclear-number", line: 2 }],
    ["a,b\nx,２\ny,3\nz,4\n", "b", { code: "unclear-number", line: 2, cell: "２" }],
    ["a,b\n1,2\n2,<0.5\n3,4\n", "b", { code: "unclear-number", line: 3 }],
  ])("in %j, column %j", (text, column, fault) => {
    expect(changed(text, column, { times: 2 })).toMatchObject(fault);
  });

  it("in a shuffle of equal cells", () => {
    expect(changed("a,b\nx,1\nx,2\n", "a", { shuffle: "s" })).toEqual({ code: "constant-column", column: "a" });
  });
});

describe("a shuffle", () => {
  it("is the same for ever", () => {
    const rows = Array.from({ length: 20 }, (_, at) => at + 1).join("\n");
    // Worked out apart from this code, with Python's hashlib.
    expect(changed(rows, 1, { shuffle: "gatebook" })).toBe(
      "2 6 1 20 18 16 13 8 14 10 11 17 7 12 5 15 9 4 19 3".replaceAll(" ", "\n"),
    );
  });

  it.each([";", ",", "\t"])("leaves the units and the dashes under a header that %j splits", (separator) => {
    const top = "RA;Flux;N\ndeg;mJy; \n--;---;-\n";
    const save = (cells) => (top + cells.map((cell, at) => `${at}.5;${cell};1\n`).join("")).replaceAll(";", separator);
    const cells = ["1", "2", "3", "4", "5", "6"];
    const moved = String(changed(cells.join("\n"), 1, { shuffle: "s" })).split("\n");
    expect(changed(save(cells), "Flux", { shuffle: "s" })).toBe(save(moved));
  });

  it("gives each order as often", () => {
    const counts = new Map();
    for (let seed = 0; seed < 1800; seed++) {
      const order = changed("1\n2\n3", 1, { shuffle: String(seed) });
      counts.set(order, (counts.get(order) ?? 0) + 1);
    }
    expect(counts.size).toBe(6);
    // Chi-squared with 5 degrees of freedom, at p = 0.001.
    expect([...counts.values()].reduce((sum, count) => sum + (count - 300) ** 2 / 300, 0)).toBeLessThan(20.5);
  });

  it("moves the same cells, and nothing else, however the table is saved", () => {
    const name = fc.constantFrom("x", '"NGC 55"', '"a,b;c"', '"two\nlines"', "é");
    const rows = fc.array(fc.tuple(name, fc.integer(), fc.integer()), { minLength: 2, maxLength: 12 });
    const style = fc.record({
      separator: fc.constantFrom(",", ";", "\t", " ", "   ", ", "),
      end: fc.constantFrom("\n", "\r\n", "\n\n", "\n# remark\n"),
      top: fc.constantFrom("", "\ufeff", "Title\n", "# ", "! note\n!"),
    });
    const property = fc.property(rows, style, fc.string(), (rows, { separator, end, top }, shuffle) => {
      const save = (cells) =>
        top +
        [["name", "a", "b"], ...rows.map(([name, , b], at) => [name, cells[at], b])]
          .map((row) => row.join(separator) + end)
          .join("");
      const cells = rows.map(([, a], at) => `${a}.${at}`);
      const moved = String(changed(cells.join("\n"), 1, { shuffle })).split("\n");
      expect(moved.toSorted()).toEqual(cells.toSorted());
      expect(changed(save(cells), "a", { shuffle })).toBe(save(moved));
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

describeWithSharedData("real tables", () => {
  const read = (name) => readFileSync(sharedData(`astronomy/${name}`), "utf8");

  it.each([
    ["M51_ULX7_lightcurve.qdp", "Rate", "\t", 3, 3],
    ["M51_ULX7_lightcurve.qdp", "Time", "\t", 0, 3],
    ["xmm_exposures.csv", "Exposure Time", ",", 4, 1],
    ["xmm_observations.csv", "pn_ks", ",", 6, 1],
    ["openngc_nearby_galaxies.csv", "B-Mag", ";", 8, 1],
    ["phangs_distances.txt", "dist", ",", 1, 26],
  ])("%s, %s", (name, column, separator, index, above) => {
    const doubled = (cell) => cell.replace(/\S+/, (number) => String(2 * Number(number)));
    const expected = read(name)
      .split("\n")
      .map((line, at) =>
        at < above
          ? line
          : line
              .split(separator)
              .map((cell, place) => (place === index ? doubled(cell) : cell))
              .join(separator),
      );
    expect(changed(read(name), column, { times: 2 })).toBe(expected.join("\n"));
    expect(changed(read(name), index + 1, { times: 2 })).toBe(expected.join("\n"));
  });

  it("finds no table in prose", () => {
    expect(changed(read("openngc_columns.txt"), 1, { shuffle: "s" })).toEqual({ code: "not-a-table" });
  });
});

it.each(["Rate", 2])("keeps the commas of whole numbers that a comma and a space part, by the column %j", (column) => {
  const changed = withColumnChanged(Buffer.from("Time, Rate, Band\n1, 20, soft\n2, 30, hard\n"), column, { add: 1 });
  expect(Buffer.from(changed).toString()).toBe("Time, Rate, Band\n1, 21, soft\n2, 31, hard\n");
});
