// The Download button.

import { call } from "./api.js";
import { $, optionsOf } from "./controls.js";
import { element } from "./player/dom.js";

/** Returns `download(format, withRoute)`. With `withRoute`, an unsearched maze is searched. */
export function setUpDownload(formats, navigation, searcher) {
  $("#format").append(...optionsOf(formats));
  $("#download").onclick = () => download($("#format").value);
  $("#download-game").onclick = () => download(".html");
  return download;

  async function download(format, withRoute = false) {
    await navigation.idle();
    const { maze, original, recipe, name } = navigation.workspace.doc;
    const searched = withRoute || ($("#with-route").checked && searcher.query !== null);
    const query = (searched && searcher.query) || searcher.form.queryFor(maze);
    const toPlay = searcher.form.mode === "play" && format === ".html";
    const fog = toPlay && searcher.game.hasFog;
    const parts = { maze, original, recipe: recipe ?? null };
    const reply = await call("download", { ...parts, searched, toPlay, fog, query, name, format });
    const href = URL.createObjectURL(new Blob([reply.data]));
    element("a", { href, download: reply.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
