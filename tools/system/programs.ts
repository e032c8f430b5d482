// Finding and starting a program in the same way on Linux, macOS and Windows.
import { spawn } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, resolve } from "node:path";

/** What Windows takes for a program where PATHEXT is not set. */
const WINDOWS_ENDINGS = ".COM;.EXE;.BAT;.CMD";

/** Only the PATH is searched. Left to itself, Windows would look in the current folder first. */
export function findProgram(name: string, path = process.env.PATH ?? ""): string | undefined {
  const folders = /[/\\]/.test(name) ? ["."] : path.split(delimiter).filter(Boolean);
  return folders.flatMap((folder) => fileNamesOf(name).map((file) => resolve(folder, file))).find(isProgram);
}

/**
 * Node's `spawn`, which on Windows cannot start the `.cmd` file that npm installs for a command. cross-spawn hands such
 * a file to cmd.exe, with its arguments quoted.
 */
export function spawnerOfPrograms(): typeof spawn {
  return process.platform === "win32" ? createRequire(import.meta.url)("cross-spawn") : spawn;
}

/** Windows knows a program by its ending, and has no permission to execute. */
function fileNamesOf(name: string): string[] {
  if (process.platform !== "win32") return [name];
  const endings = (process.env.PATHEXT || WINDOWS_ENDINGS).toLowerCase().split(";").filter(Boolean);
  return endings.some((ending) => name.toLowerCase().endsWith(ending)) ? [name] : endings.map((each) => name + each);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
