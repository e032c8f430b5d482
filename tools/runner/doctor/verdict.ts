export interface Verdict {
  level: "ok" | "warning" | "missing";
  message: string;
  mend?: string;
}

export const ok = (message: string): Verdict => ({ level: "ok", message });
export const warning = (message: string, mend: string): Verdict => ({ level: "warning", message, mend });
export const missing = (message: string, mend: string): Verdict => ({ level: "missing", message, mend });
