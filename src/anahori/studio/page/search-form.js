// The forms for a search: the mode, the methods and the moves. They last as long as the tab.

import { $, choose, chosen, optionsOf, positiveIn, typedIn } from "./controls.js";
import { boardOf } from "./player/board.js";
import { element } from "./player/dom.js";
import { showSources } from "./source-card.js";
import { say, summaryOf } from "./words.js";

const DEFAULTS = { mode: "guess", method: "bfs", rival: "", moves: "4", cost: "", cut: false };

export class SearchForm {
  /** `onchange` is called when the user has changed what a search would do. */
  constructor({ searches, rules }, onchange) {
    Object.assign(this, { searches, rules });
    const names = Object.keys(searches);
    $("#method").append(...optionsOf([...names, "auto"]));
    $("#rival").append(element("option", { value: "" }, say("nobody")), ...optionsOf(names));
    const kept = { ...DEFAULTS, ...JSON.parse(sessionStorage.getItem("rules")) };
    choose("moves", kept.moves);
    // An own search that was kept may be gone after a restart of the studio.
    for (const id of ["method", "rival"]) {
      $(`#${id}`).value = [...names, "auto"].includes(kept[id]) ? kept[id] : DEFAULTS[id];
    }
    $("#diagonal-cost").value = kept.cost;
    $("#cut-corners").checked = kept.cut;
    $("#moves-card").open = kept.moves !== DEFAULTS.moves;
    this.mode = kept.mode;
    for (const id of ["#modes", "#method", "#rival", "#moves", "#diagonals"]) {
      $(id).onchange = () => {
        this.#update();
        onchange();
      };
    }
  }

  get mode() {
    return chosen("mode");
  }

  set mode(mode) {
    choose("mode", mode);
    this.#update();
  }

  movesFor(maze) {
    const isAllowed = chosen("moves") in this.rules[boardOf(maze).kind];
    if (!isAllowed || chosen("moves") === "4" || this.mode === "play") return { diagonals: false };
    const input = $("#diagonal-cost");
    return {
      diagonal_cost: typedIn(input) ? positiveIn(input, "diagonalCost") : Math.SQRT2,
      cut_corners: $("#cut-corners").checked,
    };
  }

  /** What to ask the server for. Without `methods`, it floods the maze to the farthest tile. */
  queryFor(maze) {
    const methods = this.mode === "guess" ? null : this.methodsFor(maze);
    return { moves: this.movesFor(maze), methods };
  }

  /** The methods to run on `maze`, each replaced if it cannot honour the moves or the costs. */
  methodsFor(maze) {
    const { diagonals = true, diagonal_cost, cut_corners } = this.movesFor(maze);
    const usual = diagonal_cost === Math.SQRT2 && !cut_corners;
    const moves = diagonals ? (usual ? "8" : "other") : "4";
    const hasCosts = Boolean(maze.costs) && this.mode !== "play";
    const refusals = this.rules[boardOf(maze).kind][`${moves}${hasCosts ? "+costs" : ""}`];
    const supports = (name) => !refusals[name];
    const wanted = [$("#method").value, this.mode === "learn" && $("#rival").value].filter(Boolean);
    // Where possible, a replacement differs from the other method of a race.
    const spare = Object.keys(this.searches).filter(
      (name) => supports(name) && this.searches[name].optimal && !wanted.includes(name),
    );
    const methods = wanted.map((name) => (supports(name) ? name : (spare.shift() ?? "auto")));
    this.#explain(wanted, methods, refusals, hasCosts);
    return methods;
  }

  #explain(wanted, methods, refusals, hasCosts) {
    const { searches } = this;
    const summary = (name) =>
      name === "auto" ? say("auto") : searches[name].isOwn ? say("ownSearch") : summaryOf(searches[name]);
    showSources(searches, methods);
    $("#method-summary").replaceChildren(...methods.map((name) => element("p", {}, summary(name))));
    const warnings = wanted.flatMap((name, index) => {
      if (refusals[name]) return say(refusals[name] === "needs tiles" ? "needsTiles" : "unable", name, methods[index]);
      return hasCosts && searches[name]?.optimal === false ? say("ignoresCosts", name) : [];
    });
    $("#method-warning").textContent = warnings.join(" ");
    $("#method-warning").hidden = !warnings.length;
  }

  #update() {
    const { mode } = this;
    for (const part of document.querySelectorAll("[data-modes]")) {
      part.hidden = !part.dataset.modes.includes(mode);
    }
    $("#diagonals").disabled = chosen("moves") === "4";
    const [method, rival, cost] = ["#method", "#rival", "#diagonal-cost"].map((id) => $(id).value);
    const kept = {
      mode,
      method,
      rival,
      moves: chosen("moves"),
      cost,
      cut: $("#cut-corners").checked,
    };
    sessionStorage.setItem("rules", JSON.stringify(kept));
  }
}
