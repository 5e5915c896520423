// The page's fixed words, and the buttons at its top: undo, redo, language and theme.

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

export function setUpHeader(bench) {
  const undo = iconButton("M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3", say("undo"), () =>
    bench.undo(),
  );
  const redo = iconButton("M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3", say("redo"), () =>
    bench.redo(),
  );
  const moon = "M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10z";
  const link = $("#language");
  link.before(undo, redo);
  link.after(iconButton(moon, say("theme"), switchTheme));
  link.textContent = say("otherLanguage");
  link.lang = language === "ja" ? "en" : "ja";

  bench.onrecord = () => {
    undo.disabled = !bench.past.length;
    redo.disabled = !bench.future.length;
    const query = new URLSearchParams(location.search);
    query.set("lang", link.lang);
    link.href = `?${query}`;
    if (bench.work) document.title = `${bench.work.name} · Anahori studio`;
  };
  bench.onrecord();

  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    if (event.target.closest("dialog, #recipe input")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) bench.redo();
    else bench.undo();
  });
}
