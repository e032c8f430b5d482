// The owner's buttons. Each opens a box for the owner's words, and sends them to `gatebook serve`.
import { make, verdict } from "./dom.ts";

interface Answer {
  ids?: string[];
  submitted?: string;
  diagnostics: { message: string; mend: string }[];
}

const TOKEN = "gatebook token";

/** The token arrives in the link that `serve` printed, and is then taken out of the address, which may be shared. */
export function offerActs(): void {
  const given = /^#token=([\w-]+)$/.exec(location.hash)?.[1];
  if (given) {
    localStorage.setItem(TOKEN, given);
    history.replaceState(null, "", location.pathname);
  }
  if (!localStorage.getItem(TOKEN)) return;
  document.body.classList.add("may-act");
  for (const button of document.querySelectorAll<HTMLButtonElement>("[data-act]"))
    button.onclick = () => openBox(button);
}

/** Whether a reload would lose the owner's words, or the box that they are about to type in. */
export function isWriting(): boolean {
  return [...document.querySelectorAll("textarea")].some((box) => box.value !== "" || box === document.activeElement);
}

function openBox(button: HTMLButtonElement): void {
  const { act, id, asks = "" } = button.dataset;
  const frame = button.closest(".acts");
  const words = make("textarea", "");
  Object.assign(words, {
    required: act !== "withdraw",
    maxLength: 2000,
    rows: 3,
    value: frame?.querySelector("textarea")?.value ?? "",
  });
  const [send, cancel] = [
    make("button", "", `${button.textContent} ${id ?? ""}`.trim()),
    make("button", "quiet", "Cancel"),
  ];
  const outcome = make("p", "outcome");
  outcome.role = "status";
  const form = make("form", "", make("label", "", asks, words), make("p", "", send, " ", cancel));
  cancel.type = "button";
  cancel.onclick = () => {
    form.remove();
    outcome.remove();
    button.focus();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (send.ariaDisabled) return;
    send.ariaDisabled = "true";
    outcome.replaceChildren("Landing…");
    const [isDone, told] = await sent({ act, id, words: words.value });
    outcome.replaceChildren(verdict(isDone, isDone ? "Done" : "Not done"), `: ${told}`);
    send.ariaDisabled = null;
    if (isDone) form.remove();
  };
  for (const earlier of frame?.querySelectorAll("form, .outcome") ?? []) earlier.remove();
  frame?.append(form, outcome);
  words.focus();
}

async function sent(act: object): Promise<[isDone: boolean, told: string]> {
  try {
    const headers = { authorization: `Bearer ${localStorage.getItem(TOKEN)}`, "content-type": "application/json" };
    const reply = await fetch("/act", { method: "POST", headers, body: JSON.stringify(act) });
    const { ids = [], submitted, diagnostics }: Answer = await reply.json();
    if (reply.ok)
      return [true, submitted ? `sent as ${submitted}` : `landed as ${ids.join(", ")}. This page will follow.`];
    return [false, diagnostics.map(({ message, mend }) => `${message.replace(/\.$/, "")}. ${mend}`).join(" ")];
  } catch {
    return [false, "`gatebook serve` does not answer. Start it again, and open the link that it prints."];
  }
}
