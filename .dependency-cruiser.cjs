// Imports run one way. A folder may import those in earlier rows, never its own row's others or a later row's.
const PURE = [
  ["log"],
  ["core"],
  ["records"],
  ["conveyor", "referee", "consensus"],
  ["ledger"],
  ["planner"],
  ["packs"],
  ["report"],
  ["simulator"],
];
const EDGE = [
  ["progress", "system"],
  ["git", "sandbox", "web", "github", "engines"],
  ["store"],
  ["observer"],
  ["writer", "audit"],
  ["pulls", "setup"],
  ["guest", "exporter"],
  ["runner", "publisher", "importer"],
  ["worker", "owner"],
  ["example", "mcp", "builtin"],
  ["cli"],
];
const LAYERS = [...PURE, ...EDGE];

const inFolders = (folders) => `^tools/(${folders.join("|")})/`;

const direction = LAYERS.flatMap((row, depth) =>
  row.map((folder) => ({
    name: `${folder}-imports-only-earlier-layers`,
    severity: "error",
    from: { path: inFolders([folder]) },
    to: { path: "^tools/", pathNot: inFolders([folder, ...LAYERS.slice(0, depth).flat()]) },
  })),
);

module.exports = {
  forbidden: [
    ...direction,
    {
      name: "every-folder-has-a-layer",
      severity: "error",
      from: { path: "^tools/[^/]+/", pathNot: inFolders(LAYERS.flat()) },
      to: {},
    },
    {
      name: "rules-do-no-io",
      severity: "error",
      from: { path: inFolders(PURE.flat()), pathNot: "^tools/consensus/libraries.ts$" },
      to: { dependencyTypes: ["core"], pathNot: "^(node:)?crypto$" },
    },
    {
      name: "log-runs-in-a-browser",
      severity: "error",
      from: { path: "^tools/log/", pathNot: "crypto-node" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
