// Files under a folder that somebody else may be changing. No link is followed, and no file with a second name is read.
import fs from "node:fs";

const { O_RDONLY, O_WRONLY, O_CREAT, O_EXCL, O_DIRECTORY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
/** With /proc, an open folder has a path of its own, so swapping it for a link between two steps changes nothing. */
const HAS_PROC = fs.existsSync("/proc/self/fd");
const DEEPEST = 32;

/** Nothing unless `path`, with `/` between its parts, is a plain file. */
export function readConfined(root: string, path: string): Buffer | undefined {
  try {
    return beside(root, path, false, (file) => {
      // Windows has no O_NOFOLLOW.
      if (!O_NOFOLLOW && !fs.lstatSync(file).isFile()) return undefined;
      const descriptor = fs.openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
      try {
        const stats = fs.fstatSync(descriptor);
        return stats.isFile() && stats.nlink === 1 ? fs.readFileSync(descriptor) : undefined;
      } finally {
        fs.closeSync(descriptor);
      }
    });
  } catch {
    return undefined;
  }
}

/** Whatever had the name is replaced, and never written through. */
export function writeConfined(root: string, path: string, content: string | Uint8Array): void {
  beside(root, path, true, (file) => {
    // The name is one that a worker's copy counts as litter, in case the process is killed in between.
    const draft = file.replace(/[^/]+$/, `${process.pid}~`);
    fs.rmSync(draft, { force: true });
    const descriptor = fs.openSync(draft, O_WRONLY | O_CREAT | O_EXCL, 0o644);
    try {
      fs.writeFileSync(descriptor, content);
      fs.renameSync(draft, file);
    } finally {
      fs.closeSync(descriptor);
      fs.rmSync(draft, { force: true });
    }
  });
}

export function removeConfined(root: string, path: string): void {
  beside(root, path, false, fs.unlinkSync);
}

/** The plain files in a folder and below it, but for hidden ones. */
export function listConfined(root: string, folder: string): { path: string; size: number }[] {
  const parts = folder ? folder.split("/") : [];
  try {
    return inFolder(root, parts, false, (open) =>
      fs
        .readdirSync(open)
        .filter((name) => !name.startsWith("."))
        .sort()
        .flatMap((name) => {
          const [path, stats] = [[...parts, name].join("/"), fs.lstatSync(`${open}/${name}`)];
          if (stats.isFile()) return [{ path, size: stats.size }];
          return stats.isDirectory() && parts.length < DEEPEST ? listConfined(root, path) : [];
        }),
    );
  } catch {
    return [];
  }
}

function beside<T>(root: string, path: string, makes: boolean, use: (file: string) => T): T {
  const parts = path.split("/");
  return inFolder(root, parts.slice(0, -1), makes, (open) => use(below(open, parts.at(-1))));
}

function inFolder<T>(folder: string, [name, ...rest]: string[], makes: boolean, use: (open: string) => T): T {
  if (name === undefined) return use(folder);
  const next = below(folder, name);
  if (makes && !fs.lstatSync(next, { throwIfNoEntry: false })) fs.mkdirSync(next);
  if (!HAS_PROC) {
    if (!fs.lstatSync(next).isDirectory()) throw Object.assign(new Error(`${name} is no folder`), { code: "ENOTDIR" });
    return inFolder(next, rest, makes, use);
  }
  const descriptor = fs.openSync(next, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  try {
    return inFolder(`/proc/self/fd/${descriptor}`, rest, makes, use);
  } finally {
    fs.closeSync(descriptor);
  }
}

function below(folder: string, name = ""): string {
  if (/^\.{0,2}$/.test(name) || (process.platform === "win32" && /[\\:]/.test(name)))
    throw Object.assign(new Error(`"${name}" is no name`), { code: "EINVAL" });
  return `${folder}/${name}`;
}
