// The page's fixed words, and the buttons at its top: undo, redo, language and theme.

import { addressOf } from "./address.js";
import { $ } from "./controls.js";
import { iconButton } from "./player/dom.js";
import { language } from "./player/words.js";
import { say } from "./words.js";

export function fillInWords() {
  for (const node of document.querySelectorAll("[data-say]"))
    node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-label]"))
    node.ariaLabel = say(node.dataset.label);
  document.documentElement.style.colorScheme = localStorage.getItem("theme") ?? "";
}

function switchTheme() {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (style.colorScheme || system) === "dark" ? "light" : "dark";
  style.colorScheme = next === system ? "" : next;
  localStorage.setItem("theme", style.colorScheme);
}

/** `beforeLeaving` is awaited before the page gives way to the one in the other language. */
export function setUpHeader(workspace, beforeLeaving) {
  const moon = "M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10z";
  const link = $("#language");
  link.after(iconButton(moon, say("theme"), switchTheme));
  link.textContent = say("otherLanguage");
  link.lang = language === "ja" ? "en" : "ja";
  link.onclick = async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // Where the browser stores nothing, the address still names the maze.
    await beforeLeaving().catch(() => {});
    location.assign(link.href);
  };

  const update = () => {
    const { doc } = workspace;
    const query = new URLSearchParams(doc ? addressOf(doc) : location.search);
    query.set("lang", link.lang);
    link.href = `?${query}`;
    if (doc) document.title = `${doc.name} · Anahori studio`;
  };
  workspace.addEventListener("state", update);
  update();
}

export function setUpUndo(workspace, navigation) {
  const undo = iconButton("M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3", say("undo"), () =>
    navigation.step("undo"),
  );
  const redo = iconButton("M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3", say("redo"), () =>
    navigation.step("redo"),
  );
  $("#language").before(undo, redo);
  const update = () => {
    undo.disabled = !navigation.canStep("undo");
    redo.disabled = !navigation.canStep("redo");
  };
  for (const source of [workspace, navigation]) source.addEventListener("state", update);
  update();

  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    // A field has an undo of its own.
    if (event.target.closest("dialog, :read-write")) return;
    event.preventDefault();
    navigation.step(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}
