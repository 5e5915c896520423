// Messages at the foot of the page. A problem stays until it is put right; a note fades.

import { element, iconButton } from "./player/dom.js";
import { say } from "./words.js";

const NOTE_SECONDS = 9;
const container = document.querySelector("#notices");

function post(text, role, action) {
  for (const old of container.querySelectorAll("p")) {
    if (old.textContent === text && !action) old.parentNode.remove();
  }
  const notice = element("div", { role }, element("p", {}, text));
  if (action) {
    const onclick = () => {
      notice.remove();
      return action.run();
    };
    notice.append(element("button", { onclick }, action.label));
  }
  notice.append(iconButton("close", say("dismiss"), () => notice.remove()));
  container.append(notice);
  return notice;
}

/**
 * An `action`, a `label` and a `run`, adds a button. A `lasting` note stays as long as the maze, and
 * one with `until` stays until that job next succeeds.
 */
export function note(text, { action, lasting = false, until } = {}) {
  const notice = post(text, "status", action);
  if (until) {
    notice.dataset.until = until;
    return notice;
  }
  // A note is about the maze on show, unless the same event asks for another or it offers a way back.
  if (!action) setTimeout(() => notice.classList.add("settled"));
  if (lasting) notice.classList.add("lasting");
  else setTimeout(() => notice.remove(), NOTE_SECONDS * 1000);
  return notice;
}

/** Something that the user can put right. Throw it anywhere, and the page shows it. */
export class Problem extends Error {
  /** `job` is what was refused, `keywords` the options that the message names, `legend` a text's symbols. */
  constructor(message, { job, keywords = [], legend } = {}) {
    super(message);
    Object.assign(this, { job, keywords, legend });
  }
}

let shown = null;

/** A job's success ends that job's problem, and any problem that belongs to no job. */
export function noteSuccess(job) {
  if ((shown?.job ?? job) === job) shown?.notice.remove();
  for (const notice of container.querySelectorAll(`[data-until=${job}]`)) notice.remove();
}

/** Call it as a maze is asked for. What it returns removes what was said about the previous one. */
export function noticeSweeper() {
  const old = container.querySelectorAll(".settled");
  return () => {
    shown?.notice.remove();
    for (const notice of [...old, ...container.querySelectorAll(".lasting")]) notice.remove();
  };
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
