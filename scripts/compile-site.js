// `astro build`, quietly and with no telemetry, on any shell.
process.env.ASTRO_TELEMETRY_DISABLED = "1";
const { build } = await import("astro");
await build({ logLevel: "error" });
