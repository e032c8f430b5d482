// Shows the Verify and Re-run buttons. What each needs is loaded only when it is pressed.
import { required, verdict } from "./dom.ts";

type Action = (button: HTMLButtonElement, output: HTMLElement) => Promise<void>;

function offer(selector: string, frame: string, load: () => Promise<Action>): void {
  for (const button of document.querySelectorAll<HTMLButtonElement>(selector)) {
    const output = required(".outcome", button.closest(frame) ?? document);
    button.hidden = false;
    button.addEventListener("click", async () => {
      // Not `disabled`, which would throw the keyboard's focus away.
      if (button.ariaDisabled) return;
      button.ariaDisabled = "true";
      output.replaceChildren("Working…");
      try {
        await (await load())(button, output);
      } catch (error) {
        output.replaceChildren(verdict(false, "Not checked"), `: ${(error as Error).message}.`);
      }
      button.ariaDisabled = null;
    });
  }
}

offer("[data-verify]", ".verify", async () => (await import("./verify.ts")).verify);
offer("[data-rerun]", ".anchor", async () => (await import("./rerun.ts")).rerun);
