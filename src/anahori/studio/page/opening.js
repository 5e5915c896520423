// Opening a maze from a file, a drop or a paste, and the dialog for the reader's options.

import { upload } from "./api.js";
import { $, onPick } from "./controls.js";
import { Legend } from "./legend.js";
import { Problem, note } from "./notices.js";
import { kept } from "./recent-store.js";
import { say } from "./words.js";

const isTyping = (event) => event.target.closest?.(":read-write");

/** The options that every reader takes. */
const COMMON = ["wall", "floor", "encoding"];
/** The options whose work a legend does. */
const SYMBOLS = ["wall", "floor", "start_mark", "goal_mark"];

/** `readers` has each extension's own options. Returns `readAgain(file, options)`, for the maze on show. */
export function setUpOpening(readers, navigation) {
  const { workspace } = navigation;
  const [dialog, form, pasted] = [$("#reader"), $("#reader form"), $("#pasted")];
  /** The file that the dialog is about, or null for the pasted text. */
  let file = null;
  /** The files that were opened with it, such as a map's picture. */
  let others = [];
  /** What was read for each document that this tab opened. */
  const sources = (kept.sources ??= new Map());
  /** The document that the dialog is reading again, if any. */
  let earlier = null;
  const legend = new Legend($("#legend"));

  const namesField = ({ keywords }) => keywords.some((name) => form.elements.namedItem(name));

  /** The dialog has the fields for this kind of file, those in use, and those in `keywords`. */
  function ask(message, title = "cannotRead", keywords = []) {
    const names = [file?.name ?? "", ...others.map(({ name }) => name)];
    const own = names.map((name) => readers[name.toLowerCase().match(/\.\w+$/)] ?? readers[".txt"]);
    const isNeeded = (name) => !(legend.isShown && SYMBOLS.includes(name));
    const shown = [...[...COMMON, ...own.flat()].filter(isNeeded), ...keywords, ...Object.keys(options())];
    for (const input of form.querySelectorAll("input[name]")) {
      input.closest("label").hidden = !shown.includes(input.name);
    }
    $("[data-say=readerHint]").hidden = legend.isShown;
    $("#reader-title").textContent = file ? say(title, file.name) : say("pasteTitle");
    $("#reader-problem").textContent = message;
    pasted.hidden = Boolean(file);
    disableUnused();
    if (!dialog.open) dialog.showModal();
  }

  function disableUnused() {
    form.elements.encoding.disabled = !file;
    for (const name of SYMBOLS) form.elements[name].disabled = legend.isPicked;
  }

  function options() {
    const typed = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
    return legend.isPicked ? { ...typed, legend: legend.entries } : typed;
  }

  /** All that the dialog holds. */
  const currentSource = () => ({ file, others, options: options(), text: pasted.value, symbols: legend.entries });

  function fillIn(source) {
    form.reset();
    ({ file = null, others = [] } = source);
    const { legend: picked, ...typed } = source.options ?? {};
    for (const [name, value] of Object.entries(typed)) {
      const input = form.elements[name];
      input[input.type === "checkbox" ? "checked" : "value"] = value;
    }
    pasted.value = source.text ?? "";
    legend.isPicked = Boolean(picked);
    legend.show(source.symbols);
    disableUnused();
  }

  function askAgain({ text = "", keywords } = {}) {
    earlier = workspace.doc;
    fillIn(sources.get(earlier));
    ask(text, "readAgain", keywords);
  }

  /** A note on how the file was read offers the dialog, if its fields can change that. */
  function showNote(remark) {
    const action = { label: say("change"), run: () => askAgain(remark) };
    note(remark.text, namesField(remark) ? { action, lasting: true } : {});
  }

  /** The edited maze that `source` is another reading of. Another page or text is another maze. */
  function workToKeep({ file, text, options }) {
    const before = sources.get(earlier);
    const isSamePart = (name) => before.options[name] === options[name];
    // The picture's card reads the picture that is stored with the maze, and not its first file.
    const isSame = before?.file !== file || (before.text === text && ["page", "lines"].every(isSamePart));
    return earlier?.edited && isSame && { maze: earlier.maze, original: { ...earlier.original, photo: null } };
  }

  /** A failure opens the dialog if its fields can put it right. */
  async function read() {
    const source = currentSource();
    const work = workToKeep(source);
    const text = { name: "pasted.txt", data: new TextEncoder().encode(pasted.value) };
    try {
      const found = await navigation.open({ file: file ?? text, others, options: source.options, earlier: work });
      sources.set(workspace.doc, { ...source, symbols: found.legend ?? [] });
      if (!file && !earlier) kept.draft = undefined;
      offerOptions();
      dialog.close();
      // Closing the dialog returns the focus to its button, which scrolls a phone's page.
      $(".player").scrollIntoView({ block: "nearest" });
      for (const remark of found.notes) showNote(remark);
    } catch (error) {
      if (!(error instanceof Problem && (!file || dialog.open || namesField(error)))) throw error;
      if (error.legend) legend.show(error.legend);
      ask(error.message, "cannotRead", error.keywords);
    }
  }

  async function begin(picked, text = "") {
    const [file, ...others] = await Promise.all(picked.map(upload));
    earlier = null;
    fillIn(file || text ? { file, others, text } : (kept.draft ?? {}));
    return file || text ? read() : ask("");
  }

  function offerOptions() {
    for (const button of document.querySelectorAll(".read-again")) {
      button.hidden = !sources.has(workspace.doc);
      button.onclick = () => askAgain();
    }
  }

  workspace.addEventListener("open", offerOptions);
  $("[data-say=filesHint]").textContent = say("filesHint", Object.keys(readers).join(" "));
  $("#open").onclick = () => $("#maze-file").click();
  onPick($("#maze-file"), (...picked) => begin(picked));
  $("#paste").onclick = () => begin([]);
  $("#reader-cancel").onclick = dialog.oncancel = () => {
    navigation.cancel();
    // What was typed is there again the next time.
    if (!file && pasted.value !== sources.get(earlier)?.text) kept.draft = currentSource();
    dialog.close();
  };
  form.oninput = disableUnused;
  form.onsubmit = (event) => {
    event.preventDefault();
    read();
  };

  const receive = (event, dropped, text) => {
    if (!dropped.length && (isTyping(event) || !text)) return;
    event.preventDefault();
    begin(dropped, text);
  };
  document.onpaste = (event) => {
    const text = event.clipboardData.getData("text");
    // A spreadsheet copies its cells both as rows of text and as a picture.
    receive(event, text.trim().includes("\n") ? [] : [...event.clipboardData.files], text);
  };
  document.ondrop = (event) => {
    document.body.classList.remove("dropping");
    receive(event, [...event.dataTransfer.files], event.dataTransfer.getData("text"));
  };
  document.ondragover = (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");

  return function readAgain(file, options) {
    earlier = workspace.doc;
    fillIn({ file, options });
    return read();
  };
}
