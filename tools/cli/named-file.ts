import { readFileSync, statSync } from "node:fs";
import { wrongCall } from "../core/diagnostic.ts";

/** A file that the command line names. One past the limit is never read. */
export function readNamedFile(file: string, mostKiB: number, mend: string): Buffer {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw wrongCall(`There is no file ${file}.`, mend);
  if (stats.size <= mostKiB * 1024) return readFileSync(file);
  const limit = mostKiB % 1024 === 0 ? `${mostKiB / 1024} MiB` : `${mostKiB} KiB`;
  throw wrongCall(`${file} is over the limit of ${limit}.`, mend);
}
