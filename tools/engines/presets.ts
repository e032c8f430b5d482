// How each common agent CLI is run without a terminal. Every one takes the pack on its standard input.

export interface Preset {
  program: string;
  /** The model family behind it, where the CLI serves only one. */
  family?: string;
  args: string[];
  modelFlag: string;
  /** Variables that it signs in with. Each is passed on if it is set. */
  credentials: string[];
  /** Settings that it reads from its working folder, by path. */
  files?: Record<string, string>;
  /** What it prints at a usage limit. */
  limit: RegExp;
  /** It goes on waiting at a usage limit, so it is stopped when its standard error reports one. */
  hangsAtLimit?: true;
  /** Whether it confines the commands that its model runs. */
  sandboxed: boolean;
  /** The programs that its sandbox needs: one of each list. */
  needsOnLinux?: string[][];
  /** The package whose `--help` its flags were checked against, or null. */
  checked: string | null;
}

const TURNS = 500;

const CLAUDE_SETTINGS = {
  sandbox: { enabled: true, autoAllowBashIfSandboxed: true, allowUnsandboxedCommands: false, failIfUnavailable: true },
};

export const PRESETS = {
  claude: {
    program: "claude",
    family: "anthropic",
    args: [
      ...["--print", "--output-format", "json", "--max-turns", String(TURNS), "--no-session-persistence"],
      ...["--permission-mode", "acceptEdits", "--permission-prompts", "none", "--allowedTools", "WebSearch,WebFetch"],
      // Settings in the scratch copy are not read, since a worker could have planted them.
      ...["--setting-sources", "user", "--strict-mcp-config", "--settings", JSON.stringify(CLAUDE_SETTINGS)],
    ],
    modelFlag: "--model",
    credentials: ["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"],
    limit: /You['’](ve (hit|reached) your|re out of)|"api_error_status":\s*429/,
    sandboxed: true,
    needsOnLinux: [["bwrap"], ["socat"]],
    checked: "@anthropic-ai/claude-code 2.1.358",
  },
  codex: {
    program: "codex",
    family: "openai",
    args: ["exec", "--sandbox", "workspace-write", "--json", "--ephemeral", "--skip-git-repo-check"],
    modelFlag: "--model",
    credentials: ["CODEX_API_KEY"],
    limit: /hit your usage limit|429 Too Many Requests/i,
    sandboxed: true,
    checked: "@openai/codex 0.177.3",
  },
  gemini: {
    program: "gemini",
    family: "google",
    args: [
      ...["--sandbox", "--approval-mode", "yolo", "--skip-trust", "--output-format", "json"],
      ...["--prompt", "Do the task above."],
    ],
    modelFlag: "--model",
    credentials: ["GEMINI_API_KEY"],
    files: { ".gemini/settings.json": JSON.stringify({ model: { maxSessionTurns: TURNS } }) },
    limit: /(Terminal|Retryable)QuotaError|RESOURCE_EXHAUSTED/,
    sandboxed: true,
    needsOnLinux: [["docker", "podman"]],
    checked: "@google/gemini-cli 0.72.0",
  },
  opencode: {
    program: "opencode",
    args: ["run", "--format", "json", "--auto", "--pure", "--print-logs", "--log-level", "ERROR"],
    modelFlag: "--model",
    credentials: [],
    limit: /usage.?limit|insufficient_quota|exceeded your (current )?quota|"statusCode":\s*429/i,
    hangsAtLimit: true,
    sandboxed: false,
    checked: "opencode-ai 1.19.5",
  },
  hermes: {
    program: "hermes",
    args: ["chat", "-Q", "--query-file", "-", "--max-turns", String(TURNS)],
    modelFlag: "--model",
    credentials: [],
    limit: /rate.?limit|usage limit|HTTP 429/i,
    sandboxed: false,
    checked: null,
  },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

/** What any other command prints at a usage limit. It may also just exit with EX_TEMPFAIL. */
export const ANY_LIMIT =
  /rate.?limit|usage limit|too many requests|quota (is )?(exceeded|exhausted)|\b(HTTP|status|error) 429\b/i;
export const EX_TEMPFAIL = 75;
