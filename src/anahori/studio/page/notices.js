// Messages at the foot of the page. A problem stays until the next success; a note fades.

import { element, iconButton } from "./player/dom.js";
import { say } from "./words.js";

const NOTE_SECONDS = 9;
const board = document.querySelector("#notices");

function post(text, role) {
  const close = iconButton("M7 7l10 10M17 7L7 17", say("dismiss"), () => notice.remove());
  const notice = element("div", { role }, element("p", {}, text), close);
  board.append(notice);
  return notice;
}

export function note(text) {
  const notice = post(text, "status");
  setTimeout(() => notice.remove(), NOTE_SECONDS * 1000);
}

export function clearProblem() {
  board.querySelector("[role=alert]")?.remove();
}

/** Something that the user can put right. Throw it anywhere, and the page shows it. */
export class Problem extends Error {}

function show(event, error) {
  if (!(error instanceof Problem) && error?.name !== "AbortError") return;
  event.preventDefault();
  if (!(error instanceof Problem)) return;
  clearProblem();
  post(error.message, "alert");
}

addEventListener("unhandledrejection", (event) => show(event, event.reason));
addEventListener("error", (event) => show(event, event.error));
