// `astro build`, quietly and with no telemetry. `init` copies the result into a lab's repository, so it must not name
// the folder in which it was made.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import "./no-telemetry.js";

// Astro would otherwise put a random key, for a feature that the site does not use, in every build.
process.env.ASTRO_KEY = Buffer.alloc(32).toString("base64");
const { build } = await import("astro");
await build({ logLevel: "error" });

// As an address, and at the start of a string: a short root such as /site could also be the middle of another path.
const ROOTS = [
  [pathToFileURL("./").href, "file:///"],
  ...["'", '"'].map((quote) => [`${quote}${process.cwd().replaceAll(sep, "/")}/`, `${quote}/`]),
];
const relocated = (text, [from, to]) => text.replaceAll(from, to);
for (const name of readdirSync("dist/site", { recursive: true }).filter((each) => each.endsWith(".mjs"))) {
  const path = join("dist/site", name);
  writeFileSync(path, ROOTS.reduce(relocated, readFileSync(path, "utf8")));
}
