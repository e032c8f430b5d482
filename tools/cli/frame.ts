import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Command, CommanderError } from "commander";
import { GatebookError, type Problem } from "../core/diagnostic.ts";
import { diskFull, isDiskFull } from "../core/disk-full.ts";
import { isOnActions } from "../github/actions.ts";
import type { CommandGroup, CommandRow } from "./command.ts";
import { showProgress } from "./progress-line.ts";
import { annotate, print, renderDiagnostic } from "./terminal.ts";

/** Parses the command line, runs one row of the table, prints its reply or its fault, and gives the exit status. */
export async function runCommandLine(table: readonly CommandGroup[], argv: string[]): Promise<number> {
  const { version, description } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  const program = new Command("gatebook")
    .description(description)
    .version(version)
    .option("-C <dir>", "work as if started in this folder")
    .option("--json", "print JSON for scripts")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  let status = 0;
  for (const { task, row } of table.flatMap(({ task, commands }) => commands.map((row) => ({ task, row })))) {
    declare(program, row)
      .helpGroup(`${task}:`)
      .action(async function (this: Command) {
        const { C: dir = ".", json = false } = program.opts();
        const { run } = await row.load();
        showProgress();
        const reply = await run({ dir: resolve(dir), args: this.args, options: this.opts() as never, json });
        print(json ? JSON.stringify(reply.json, null, 2) : reply.text);
        if (!json && isOnActions()) annotate(reply.annotations ?? []);
        status = reply.failed ? 1 : 0;
      });
  }
  try {
    await program.parseAsync(argv, { from: "user" });
    return status;
  } catch (error) {
    return report(error, argv.includes("--json"));
  }
}

function declare(program: Command, { usage, summary, options = {}, lists = {} }: CommandRow): Command {
  const command = program.command(usage).description(summary);
  for (const [flags, text] of Object.entries(options)) command.option(flags, text);
  for (const [flags, text] of Object.entries(lists)) {
    command.option(flags, text, (value: string, earlier: string[] = []) => [...earlier, value]);
  }
  return command;
}

function report(error: unknown, json: boolean): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  if (error instanceof CommanderError && error.code === "commander.help") return 2;
  const { problem, exitCode } = error instanceof GatebookError ? error : explained(error);
  if (json) print(JSON.stringify({ error: problem, diagnostics: [{ level: "error", ...problem }] }, null, 2));
  print(renderDiagnostic(problem), process.stderr);
  if (process.env.GATEBOOK_DEBUG && error instanceof Error) print(error.stack ?? "", process.stderr);
  return exitCode;
}

function explained(error: unknown): { problem: Problem; exitCode: number } {
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof CommanderError) {
    const mend = "`gatebook help` lists the commands, and `gatebook help <command>` their flags.";
    return {
      problem: { rule: "usage", message: message.replace(/^error: /, "").replace("\n", " "), mend },
      exitCode: 2,
    };
  }
  if (isDiskFull(message)) return diskFull(message);
  if (error instanceof Error && "syscall" in error) {
    const mend = "See to the path, its permissions and the disk's free space, and run the command again.";
    return { problem: { rule: "system", message, mend }, exitCode: 1 };
  }
  const mend = "This is a fault in Gatebook. Run it again with GATEBOOK_DEBUG=1, and report what it prints.";
  return { problem: { rule: "internal", message, mend }, exitCode: 1 };
}
