// The studio: joins the forms, the bench, the searcher and the player, and loads the first maze.

import { SHOWCASE, addressHasRecipe, recipeInAddress } from "./address.js";
import { call, fetchMenus } from "./api.js";
import { Bench } from "./bench.js";
import { $ } from "./controls.js";
import { restoreDraft } from "./drafts.js";
import { setUpCosts, setUpDownload, setUpOpening } from "./files.js";
import { fillInWords, setUpHeader } from "./header.js";
import { note } from "./notices.js";
import { Player } from "./player/player.js";
import { RecipeForm } from "./recipe.js";
import { RulesForm } from "./rules.js";
import { Searcher } from "./searcher.js";
import { Tool } from "./tool.js";
import { say } from "./words.js";

fillInWords();
const bench = new Bench();
setUpHeader(bench);
const menus = await fetchMenus();

const player = new Player($(".player"), menus.palette);
const form = new RecipeForm(menus.generators, () => load({ recipe: form.recipe }));
const rules = new RulesForm(menus.searches, () => bench.work && searcher.reset());
const searcher = new Searcher(bench, rules, player);
player.tool = new Tool(bench, rules, searcher, player.view);
form.recipe = SHOWCASE;

/** The request for a maze that is on its way. */
let loading = null;

/** Put the maze from `source` on the bench, and if `watch`, play how it was built. */
function load(source, watch = false) {
  // Six digits are few enough to read out to a class.
  if (source.recipe) source.recipe.seed ||= String(Math.floor(Math.random() * 1e6));
  loading?.abort();
  const request = (loading = new AbortController());
  request.done = call("maze", { source, trace: watch }, request.signal)
    .then((reply) => receive(source, reply))
    .finally(() => loading === request && (loading = null));
  return request.done;
}

function receive(source, { maze, name, placed, replay }) {
  if (!source.recipe) {
    // A file with a goal of its own is there to be solved.
    rules.mode = placed.includes("goal") ? "guess" : rules.mode.replace("guess", "learn");
  }
  if (placed.includes("start")) note(say("placedStart"));
  // An address cannot hold an upload, be it the maze or its mask.
  const options = Object.values(source.recipe?.options ?? {});
  const linkable = !source.file && !options.some(({ data }) => data);
  bench.replace({ maze, name, source, linkable });
  if (replay) searcher.reset(replay);
}

bench.onswap = () => {
  // These wait for the first maze.
  for (const button of document.querySelectorAll("aside button:disabled")) button.disabled = false;
  const { recipe } = bench.work.source;
  if (recipe) form.recipe = recipe;
  searcher.forgetGuess();
  searcher.reset();
};

const watching = (action) => (event) => {
  // After a click, Space is to pause the replay, and not to press the button again.
  if (event.detail) event.currentTarget.blur();
  // On a phone the buttons are below the maze, which may have scrolled away.
  player.root.scrollIntoView({ block: "nearest" });
  return action();
};
$("#new-maze").onclick = watching(() => load({ recipe: { ...form.recipe, seed: "" } }));
$("#watch").onclick = watching(() => load({ recipe: form.recipe }, true));
$("#search").onclick = watching(async () => {
  // A press that comes before its maze does is not lost.
  while (loading) await loading.done.catch(() => {});
  if (bench.work) await searcher.search();
});
$("#clear-walls").onclick = () => bench.change({ floor: bench.maze.floor.map(() => 1) });
$("#clear-costs").onclick = () => bench.change({ costs: null });
setUpOpening(menus, load);
setUpCosts(bench);
setUpDownload(menus, bench, searcher);

const draft = await restoreDraft();
$("#search").disabled = false;
try {
  const given = !addressHasRecipe() && menus.given;
  if (draft) bench.replace(draft);
  else await load(given ? { given } : { recipe: recipeInAddress() });
} catch (error) {
  // A bad link still leaves a maze to play with.
  if (!bench.work && !loading) await load({ recipe: { ...SHOWCASE } });
  reportError(error);
}
