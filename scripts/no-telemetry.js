// Loaded before Astro, since no way to set a variable works in the shells of both Windows and Unix.
process.env.ASTRO_TELEMETRY_DISABLED = "1";
