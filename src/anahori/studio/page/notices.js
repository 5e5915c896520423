// Messages at the foot of the page. A problem stays until it is over; a note fades.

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

/** Something that the user can put right. Throw it anywhere, and the page shows it. */
export class Problem extends Error {
  /** `job` names what the server refused, if it did. */
  constructor(message, job = undefined) {
    super(message);
    this.job = job;
  }
}

let shown = null;

/** A refusal stands until its job succeeds or there is a new maze. Any success ends the others. */
export function noteSuccess(job) {
  if (job === "maze" || (shown?.job ?? job) === job) shown?.notice.remove();
}

function show(event, error) {
  if (error?.name === "AbortError") event.preventDefault();
  if (!(error instanceof Problem)) return;
  event.preventDefault();
  shown?.notice.remove();
  shown = { job: error.job, notice: post(error.message, "alert") };
}

addEventListener("unhandledrejection", (event) => show(event, event.reason));
addEventListener("error", (event) => show(event, event.error));
