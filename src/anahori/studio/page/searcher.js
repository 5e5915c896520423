// Asks the server to search the maze on the bench, and shows the answer in the player.

import { call } from "./api.js";
import { $ } from "./controls.js";
import { recordRound, verdictOn } from "./verdict.js";

export class Searcher {
  /** The question whose answer is on show, if there is one. */
  question = null;
  #guess = undefined;
  #request = null;
  #measuring = null;
  #outdated = false;
  #verdict = null;

  constructor(bench, rules, player) {
    Object.assign(this, { bench, rules, player });
    // The verdict waits for the end of the replay, or it would give the answer away.
    player.onframe = () => {
      if (!this.#verdict || !player.finished) return;
      $("#verdict").replaceChildren(...this.#verdict());
      this.#verdict = null;
    };
  }

  /** Show the bare maze, or a `replay` of it being built. Under Edit, the route comes back. */
  reset(replay = undefined) {
    this.#request?.abort();
    this.#measuring?.abort();
    this.question = this.#request = this.#verdict = null;
    this.#outdated = false;
    $("#verdict").replaceChildren();
    this.player.hidesGoals = this.rules.mode === "guess";
    this.#markGuess();
    this.player.show(this.bench.maze, replay, Boolean(replay));
    this.rules.methodsFor(this.bench.maze);
    if (replay) return;
    if (this.rules.mode === "edit") this.#ask(false);
    if (this.rules.mode === "learn") this.#measure();
  }

  forgetGuess() {
    this.#guess = undefined;
  }

  /** Once the answer is out, a guess is scored at once and does not count as a round. */
  guess(tile) {
    this.#guess = tile;
    this.#markGuess();
    if (this.question && this.player.finished) this.#follow();
    else if (!this.#bare) this.reset();
  }

  search() {
    return this.#ask(true);
  }

  /** The maze was changed in place at `tiles`, or its ends were moved. */
  edited(tiles) {
    const { player, rules } = this;
    const follows = rules.mode === "edit" || (rules.mode === "learn" && this.question);
    if (!follows && !this.#bare) return this.reset();
    player.retouch(tiles);
    if (follows) this.#follow();
    else if (rules.mode === "learn") this.#measure();
  }

  /** Whether no replay is on show or on its way. A reset would only paint every tile again. */
  get #bare() {
    return !this.question && !this.#request && !this.player.transport.steps;
  }

  /** One request at a time: a drag makes edits faster than a large maze can be searched. */
  #follow() {
    if (this.#request) this.#outdated = true;
    else this.#ask(false);
  }

  /** Distances for the readout. Under Guess they would give the answer away. */
  async #measure() {
    this.#measuring?.abort();
    this.player.distances = null;
    const { signal } = (this.#measuring = new AbortController());
    const reply = await call(
      "distances",
      { maze: this.bench.maze, moves: this.rules.moves },
      signal,
    );
    this.player.distances = reply.distances;
    this.player.redraw();
  }

  #markGuess(path = undefined) {
    const shown = this.rules.mode === "guess" && this.#guess !== undefined;
    this.player.guess = shown ? { tile: this.#guess, path } : null;
    this.player.redraw();
  }

  async #ask(play) {
    const { rules, player } = this;
    const { maze } = this.bench;
    const floods = rules.mode === "guess";
    const question = { moves: rules.moves, methods: floods ? null : rules.methodsFor(maze) };
    const guess = floods ? this.#guess : undefined;
    const isRound = guess !== undefined && !this.question;
    this.#request?.abort();
    this.#measuring?.abort();
    const request = (this.#request = new AbortController());
    try {
      const trace = play || rules.mode !== "edit";
      const reply = await call("search", { maze, ...question, guess, trace }, request.signal);
      this.question = question;
      this.#markGuess(guess === this.#guess ? reply.guessPath : undefined);
      if (play) $("#verdict").replaceChildren();
      if (isRound) recordRound(guess, reply.replay);
      this.#verdict = () => verdictOn(reply.replay, guess, player.view);
      player.show(maze, reply.replay, play);
    } finally {
      if (this.#request === request) {
        const again = this.#outdated;
        this.#request = null;
        this.#outdated = false;
        if (again) this.#ask(false);
      }
    }
  }
}
