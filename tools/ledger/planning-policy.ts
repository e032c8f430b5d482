// What the schema cannot say about engines, shares and K.
import type { Engine, Policy, Shares } from "../core/generated/types.ts";
import { authorOf } from "../core/people.ts";
import { engineName } from "../core/work.ts";
import type { LedgerContext } from "./changes.ts";

export function checkPlanningPolicy({ engines, planning, running }: Policy, context: LedgerContext): void {
  for (const [index, engine] of engines.entries()) checkEngine(engine, engines.slice(0, index), context);
  if (!evidenceHasMajority(planning.shares)) {
    context.refuse("/planning/shares", {
      rule: "evidence-majority",
      message: "Evidence must keep a majority of the shares",
      mend: "Give `evidence` more than `production` and `adversarial` together.",
    });
  }
  if (running.k.min > running.k.max) {
    const message = `K cannot be at least ${running.k.min} and at most ${running.k.max}`;
    context.refuse("/running/k", { rule: "bad-bounds", message, mend: "Lower `min`, or raise `max`." });
  }
}

export function evidenceHasMajority({ evidence, production, adversarial }: Shares): boolean {
  return evidence > production + adversarial;
}

function checkEngine(engine: Engine, earlier: Engine[], context: LedgerContext): void {
  const pointer = `/engines/${earlier.length}`;
  const refuse = (rule: string, message: string, mend: string): void =>
    context.refuse(pointer, { rule, message, mend });
  const name = engineName(engine);
  if ([engine.command?.length, engine.preset, engine.api].filter(Boolean).length !== 1) {
    const message = `the engine ${name} needs an \`api\`, a \`preset\` or a \`command\``;
    refuse("bad-engine", message, "Give exactly one of them.");
  }
  if (engine.api && !engine.model) {
    refuse(
      "bad-engine",
      `the engine ${name} has an \`api\` and no \`model\``,
      "Add the provider's name for the model.",
    );
  }
  if (engine.api === "openai-compatible" && !engine.url) {
    refuse("bad-engine", `the engine ${name} has no address`, "Add `url`, such as http://127.0.0.1:8080/v1.");
  }
  if (engine.url && !engine.api) {
    refuse("bad-engine", `the engine ${name} has a \`url\` and no \`api\``, "Add `api`, or take `url` out.");
  }
  if (engine.url && (engine.env?.length ?? 0) > 1) {
    refuse(
      "bad-engine",
      `the engine ${name} has several variables in \`env\``,
      "Name only the one that holds its key.",
    );
  }
  if (engine.ceiling !== undefined && engine.weekly === undefined) {
    refuse("bad-engine", `the engine ${name} has a \`ceiling\` and no allowance`, "Add `weekly`, its shifts a week.");
  }
  if (earlier.some((other) => engineName(other) === name)) {
    refuse("duplicate-name", `two engines are called ${name}`, "Give each a `name` of its own.");
  }
  if (!authorOf(context.state, engine.agent)) {
    refuse(
      "unknown-agent",
      `there is no agent ${engine.agent}`,
      "Register it in its person's file, in ledger/people/.",
    );
  }
}
