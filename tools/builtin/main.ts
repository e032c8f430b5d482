// The built-in engine's process. Its one argument is its entry in `engines`, as JSON, and its pack is on standard input.
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import type { Engine } from "../core/generated/types.ts";
import { shortened } from "../core/wording.ts";
import { keyVariableOf, variablesOf } from "../engines/apis.ts";
import { secretsOf } from "../engines/environment.ts";
import { hasPrice } from "../engines/prices.ts";
import type { EngineReport } from "../engines/report.ts";
import { transcriptIn } from "../engines/transcript.ts";
import { writeJson } from "../engines/watch.ts";
import { Account } from "./account.ts";
import { Caller } from "./caller.ts";
import { failed, type Outcome, Stop } from "./outcome.ts";

/** EX_TEMPFAIL of sysexits.h. */
const TRY_LATER = 75;

const engine: Engine = JSON.parse(process.argv[2] ?? "{}");
const { GATEBOOK_REPORT: reportFile, GATEBOOK_DOLLARS, GATEBOOK_SECONDS, GATEBOOK_PROBE } = process.env;
const secrets = secretsOf(variablesOf(engine), process.env);
const keyVariable = keyVariableOf(engine);
const key = keyVariable && process.env[keyVariable]?.trim();
// No program that a tool starts inherits it.
if (keyVariable) delete process.env[keyVariable];

const hidden = (said: string): string =>
  secrets.reduce((rest, [name, value]) => rest.replaceAll(value, `<${name}>`), said);
const note = transcriptIn(reportFile && dirname(reportFile), hidden);
const save = (report: EngineReport): void => void (reportFile && writeJson(reportFile, report));
const account = new Account(engine, GATEBOOK_DOLLARS ? Number(GATEBOOK_DOLLARS) : Infinity, save);

async function work(): Promise<Outcome> {
  save(account.report());
  if (keyVariable && !key) throw failed("key", `${keyVariable} is not set.`);
  if (key && !/^[!-~]+$/.test(key)) throw failed("key", `${keyVariable} holds characters that no key has.`);
  const { connect } = await import("./model.ts").catch(lacksSdk);
  const model = await connect(engine, key).catch(lacksSdk);
  if (GATEBOOK_DOLLARS && !(await hasPrice(engine)))
    throw failed("setup", `No cap can hold for ${engine.model}, whose price is unknown. Give the engine a \`price\`.`);
  const caller = new Caller(model, account, note, Number(GATEBOOK_SECONDS) || Infinity);
  if (GATEBOOK_PROBE === "1") return caller.probe();
  const { workShift } = await import("./shift.ts");
  return workShift(engine, await text(process.stdin), caller, note);
}

function lacksSdk(error: NodeJS.ErrnoException): never {
  if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
  const mend = "Install Gatebook again with `--include=optional`.";
  throw failed("setup", `The built-in engine needs the AI SDK, which this Gatebook was installed without. ${mend}`);
}

const outcome = await work().catch((error): Outcome & { isCrash?: true } =>
  error instanceof Stop ? error.outcome : { said: `The engine failed: ${error?.stack ?? error}`, isCrash: true },
);
// It is cut only once the key is out, so that no part of a key is left.
const said = shortened(hidden(outcome.said), 2000);
const { failure, cutOff } = outcome;
save({ ...account.report(), ...(failure && { failure: { ...failure, message: said } }), ...(cutOff && { cutOff }) });
note({ type: "end", text: said });
const mayPass = failure?.kind === "busy" || failure?.kind === "quota";
process.stdout.write(`${said}\n`, () => process.exit(mayPass ? TRY_LATER : Number("isCrash" in outcome || !!failure)));
