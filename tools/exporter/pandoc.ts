import { spawnSync } from "node:child_process";
import { GatebookError } from "../core/diagnostic.ts";
import { announce } from "../progress/steps.ts";

const MOST_SECONDS = 300;

/** TeX may read and write only below its current folder, and may start no program. */
const CONFINED = { openin_any: "p", openout_any: "p", shell_escape: "f" };

/** `recovers` is shown the log of a run that failed. If it says that it has a remedy, nothing is thrown. */
export function pandoc(
  args: string[],
  input: string,
  cwd: string,
  recovers: (log: string) => boolean = () => false,
): { output: string; log: string; failed: boolean } {
  announce("Typesetting");
  const { PATH, HOME, TMPDIR, SYSTEMROOT } = process.env;
  const env = { PATH, HOME, TMPDIR, SYSTEMROOT, LANG: "C.UTF-8", ...CONFINED };
  const { pid, error, status, stdout, stderr } = spawnSync("pandoc", args, {
    input,
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: MOST_SECONDS * 1000,
  });
  if (error && !pid) {
    const mend =
      "Install pandoc (pandoc.org/installing.html), and for PDF also XeLaTeX. Markdown works without them, and so does a PDF with no LaTeX template and no bibliography.";
    throw new GatebookError({
      rule: "no-pandoc",
      message: "This format needs pandoc, which is not on the PATH.",
      mend,
    });
  }
  if (status === 0 || recovers(stderr)) return { output: stdout, log: stderr, failed: status !== 0 };
  if (/xelatex(:| not found)/.test(stderr) && !/^!/m.test(stderr)) {
    const mend =
      "Install it (on Debian or Ubuntu: texlive-xetex, texlive-fonts-recommended and lmodern), or use `--format latex`.";
    throw new GatebookError({
      rule: "no-tex",
      message: "A PDF with a LaTeX template or a bibliography needs XeLaTeX, which is not on the PATH.",
      mend,
    });
  }
  const said = /^!.*(\n.*)?/m.exec(stderr)?.[0] ?? stderr.trim().split("\n").slice(-3).join("\n");
  throw new GatebookError({
    rule: "pandoc",
    message: `pandoc failed: ${said || error?.message}`,
    mend: "Look at the template and the bibliography. `--format latex` shows what TeX was given.",
  });
}
