// What a worker may know of the host's environment.
import { delimiter } from "node:path";

const ON_WINDOWS = ["SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP", "PATHEXT", "COMSPEC"];
/** Without these most programs cannot start, or find their own sign-in. */
const BARE_MINIMUM = ["PATH", "HOME", "USER", "LANG", "TMPDIR", ...ON_WINDOWS];

/** Where this machine keeps its runtimes, cached inputs and certificates. A worker's `check` needs them as the reducer does. */
const MACHINE_SETTING = /^(GATEBOOK_RUNTIME_\w+|XDG_CACHE_HOME|NODE_EXTRA_CA_CERTS)$/;

/** The ledger key and forge tokens, which no declaration can hand to a worker. */
const NEVER =
  /^(GATEBOOK_KEY|(GITHUB|GH|GH_ENTERPRISE|GITHUB_ENTERPRISE|GITLAB|GITEA|FORGEJO|CI_JOB|ACTIONS_\w+)_TOKEN)$/i;

/** A shorter value, such as `1` or `true`, is a setting, and would be found in any text. */
const SHORTEST_SECRET = 8;

type Variables = Readonly<Record<string, string | undefined>>;

/** Whether a variable is one of those, under its own name or another. */
export function isWithheld(name: string, host: Variables): boolean {
  const value = host[name] ?? "";
  return (
    NEVER.test(name) || value.includes("gatebook-key-") || hostSecrets(host).some(([, held]) => value.includes(held))
  );
}

export function workerEnvironment(declared: readonly string[], host: Variables, bin: string): Record<string, string> {
  const settings = Object.keys(host).filter((name) => MACHINE_SETTING.test(name));
  const names = [...BARE_MINIMUM, ...settings, ...declared].filter(
    (name) => host[name] !== undefined && !isWithheld(name, host),
  );
  const passed = Object.fromEntries(names.map((name) => [name, host[name] as string]));
  return { ...passed, PATH: [bin, host.PATH ?? []].flat().join(delimiter) };
}

/** The values that no work may contain, by name: those that the engine was given, and those that it never was. */
export function secretsOf(declared: readonly string[], host: Variables): [name: string, value: string][] {
  return [
    ...valuesOf(
      declared.filter((name) => !BARE_MINIMUM.includes(name)),
      host,
    ),
    ...hostSecrets(host),
  ];
}

function hostSecrets(host: Variables): [string, string][] {
  return valuesOf(
    Object.keys(host).filter((name) => NEVER.test(name)),
    host,
  );
}

function valuesOf(names: readonly string[], host: Variables): [string, string][] {
  return names.flatMap((name): [string, string][] => {
    const value = host[name]?.trim() ?? "";
    return value.length >= SHORTEST_SECRET ? [[name, value]] : [];
  });
}
