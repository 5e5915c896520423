// The card that lists the recent mazes: all that were edited or opened, until they are removed.

import { $ } from "./controls.js";
import { note } from "./notices.js";
import { element, iconButton } from "./player/dom.js";
import { language, say as playerSay } from "./player/words.js";
import { listRecent, onRecentChange } from "./recent-store.js";
import { say } from "./words.js";

const TIME = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

export function setUpRecentList(workspace, navigation) {
  /** The notice that offers to put back each removed maze, until that is in the list again. */
  const offers = new Map();

  async function remove({ id, name }) {
    const doc = await workspace.recents.find(id);
    if (!doc) return;
    const action = { label: say("restore"), run: () => workspace.list(doc, true) };
    await workspace.list(doc, false);
    offers.set(id, note(say("removed", name), { action }));
  }

  /** Mazes of one name are numbered in the order in which they joined the list. */
  function titleOf({ name, createdAt = 0 }, summaries) {
    const older = summaries.filter((each) => each.name === name && (each.createdAt ?? 0) < createdAt);
    return older.length ? `${name} (${older.length + 1})` : name;
  }

  function row(summary, name) {
    const { id, edited, height, width, count, savedAt } = summary;
    const facts = [
      say(edited ? "edited" : "opened"),
      new Date(savedAt).toLocaleString(language, TIME),
      count ? playerSay("cellCount", count) : playerSay("size", height, width),
    ];
    const open = element(
      "button",
      { "aria-current": id === workspace.doc?.id, onclick: () => navigation.openRecent(id) },
      element("span", {}, name),
      element("span", { class: "hint" }, facts.join(" · ")),
    );
    const close = iconButton("close", say("remove", name), () => remove({ id, name }));
    return element("li", { "data-id": id }, open, close);
  }

  async function refresh() {
    await workspace.recents.finish();
    const summaries = await listRecent();
    for (const { id } of summaries) offers.get(id)?.remove();
    const focusedId = document.activeElement.closest("#recent li")?.dataset.id;
    $("#recent").replaceChildren(...summaries.map((each) => row(each, titleOf(each, summaries))));
    $("#recent-card").hidden = !summaries.length;
    if (focusedId) ($(`#recent [data-id="${focusedId}"] button`) ?? $("#recent button"))?.focus();
  }

  onRecentChange(refresh);
  workspace.addEventListener("open", refresh);
}
