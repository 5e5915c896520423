// Mazes in and out of the page: open, drop, paste, load costs, download.

import { call, upload } from "./api.js";
import { $, onPick, optionsOf } from "./controls.js";
import { Problem } from "./notices.js";
import { element } from "./player/dom.js";
import { say } from "./words.js";

const isTyping = (event) => event.target.closest?.(":read-write");

/** `load(source)` puts a maze on the bench. */
export function setUpOpening(menus, load) {
  const [dialog, form, pasted] = [$("#reader"), $("#reader form"), $("#pasted")];
  /** The file that the dialog is about, or null for the pasted text. */
  let file = null;

  function ask(problem) {
    $("#reader-title").textContent = file ? say("cannotRead", file.name) : say("pasteTitle");
    $("#reader-problem").textContent = problem;
    pasted.hidden = Boolean(file);
    form.elements.encoding.disabled = !file;
    if (!dialog.open) dialog.showModal();
  }

  /** A failure opens the dialog if its fields can put it right. */
  async function read() {
    const options = [...new FormData(form)].filter(([, value]) => value);
    const text = { name: "pasted.txt", data: new TextEncoder().encode(pasted.value) };
    try {
      await load({ file: file ?? text, options: Object.fromEntries(options) });
      dialog.close();
    } catch (error) {
      const mendable = !file || dialog.open || /--(wall|floor|encoding)/.test(error.message);
      if (!(error instanceof Problem && mendable)) throw error;
      ask(error.message);
    }
  }

  async function begin(picked, text = "") {
    file = picked ? await upload(picked) : null;
    form.reset();
    pasted.value = text;
    return picked || text ? read() : ask("");
  }

  $("[data-say=filesHint]").textContent = say("filesHint", menus.readers.join(" "));
  $("#open").onclick = () => $("#maze-file").click();
  onPick($("#maze-file"), begin);
  $("#paste").onclick = () => begin(null);
  $("#reader-cancel").onclick = () => dialog.close();
  form.onsubmit = (event) => {
    event.preventDefault();
    read();
  };

  const receive = (event, dropped, text) => {
    if (!dropped && (isTyping(event) || !text)) return;
    event.preventDefault();
    begin(dropped, text);
  };
  document.onpaste = (event) => {
    const text = event.clipboardData.getData("text");
    // A spreadsheet copies its cells both as rows of text and as a picture.
    receive(event, text.trim().includes("\n") ? null : event.clipboardData.files[0], text);
  };
  document.ondrop = (event) => {
    document.body.classList.remove("dropping");
    receive(event, event.dataTransfer.files[0], event.dataTransfer.getData("text"));
  };
  document.ondragover = (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
}

export function setUpCosts(bench) {
  $("#load-costs").onclick = () => $("#costs-file").click();
  onPick($("#costs-file"), async (picked) => {
    const { work } = bench;
    const { costs } = await call("costs", { maze: work.maze, file: await upload(picked) });
    if (bench.work === work) bench.change({ costs });
  });
}

export function setUpDownload(menus, bench, searcher) {
  $("#format").append(...optionsOf(menus.writers));
  $("#download").onclick = async () => {
    const { maze, name, source } = bench.work;
    const question = $("#with-route").checked ? searcher.question : null;
    const reply = await call("download", {
      maze,
      source,
      question,
      name,
      format: $("#format").value,
    });
    const href = URL.createObjectURL(new Blob([reply.data]));
    element("a", { href, download: reply.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
}
