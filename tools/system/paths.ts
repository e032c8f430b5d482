// One folder can have several paths: /tmp and /var are links on macOS, whose disks also ignore case, as Windows's do.
import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** The way from `folder` to `path`, with `/` between its parts. It leaves `folder` only if `path` really lies outside. */
export function pathFrom(folder: string, path: string): string {
  const asSpelt = relative(folder, path);
  const onDisk = leaves(asSpelt) ? relative(realPath(folder), realPath(path)) : asSpelt;
  return (leaves(onDisk) ? asSpelt : onDisk).replaceAll(sep, "/");
}

/** A folder is within itself. */
export function isWithin(folder: string, path: string): boolean {
  return !leaves(pathFrom(folder, path));
}

/** The way to another drive is an absolute path. */
function leaves(way: string): boolean {
  return /^\.\.([/\\]|$)/.test(way) || isAbsolute(way);
}

/** As the disk spells it, as far as it exists. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}
