// The card that fills the maze on show with agents.

import { call } from "./api.js";
import { showAgents } from "./player/agents.js";
import { element } from "./player/dom.js";
import { phrasebook } from "./player/words.js";

const say = phrasebook({
  title: ["Agents", "エージェント"],
  count: ["How many", "人数"],
  fill: ["Fill with agents", "エージェントを放つ"],
  hint: [
    "Each gets a random goal of its own colour, and no two collide.",
    "それぞれが同じ色のゴールへ、ぶつからずに向かいます。",
  ],
});

/**
 * Add the card after `neighbour`, which is shown in the same modes.
 * @param {Element} neighbour
 * @param {EventTarget & {doc: any}} workspace
 * @param {import("./player/agents.js").Stage & {root: Element}} player
 * @param {(maze: any) => object} movesFor The rules of movement that are chosen.
 */
export function addAgentsCard(neighbour, workspace, player, movesFor) {
  const attributes = { id: "agent-count", type: "number", min: 1, max: 2000, value: 40 };
  const count = /** @type {HTMLInputElement} */ (element("input", attributes));
  let request = new AbortController();
  for (const type of ["open", "change", "edit"]) {
    workspace.addEventListener(type, () => request.abort());
  }

  async function fill() {
    if (!workspace.doc || !count.reportValidity()) return;
    request.abort();
    request = new AbortController();
    const { maze } = workspace.doc;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const message = { maze, moves: movesFor(maze), agents: Number(count.value), seed };
    const { plan } = await call("agents", message, /** @type {any} */ (request.signal));
    showAgents(player, maze, plan);
    player.root.scrollIntoView({ block: "nearest" });
  }

  const row = element(
    "div",
    { class: "row" },
    element("label", { class: "field narrow" }, element("span", {}, say("count")), count),
    element("button", { id: "fill-agents", onclick: fill }, say("fill")),
  );
  const body = element(
    "div",
    { class: "stack" },
    row,
    element("p", { class: "hint" }, say("hint")),
  );
  const card = { id: "agents-card", class: "card", "data-modes": "guess learn edit" };
  const hidden = neighbour.getAttribute("hidden");
  neighbour.after(
    element("details", { ...card, hidden }, element("summary", {}, say("title")), body),
  );
}
