// Replaces this repository's ledger/ with a fresh result of the example. Its private key is thrown away.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeExample } from "../dist/example/example.js";

const folder = mkdtempSync(join(tmpdir(), "gatebook-example-"));
const lab = await makeExample(folder, console.log);
rmSync("ledger", { recursive: true, force: true });
cpSync(join(lab, "ledger"), "ledger", { recursive: true });
rmSync(folder, { recursive: true });
