// The work in hand, with undo and redo. Work is a `maze`, its `name`, the `source` that it came
// from, and whether it is `linkable`: the same as what its address gives.

import { setAddress } from "./address.js";
import { saveDraft } from "./drafts.js";

const UNDO_BYTES = 300_000_000;

const bytesOf = ({ maze }) => maze.floor.buffer.byteLength + (maze.costs?.byteLength ?? 0);

export class Bench {
  work = null;
  past = [];
  future = [];
  /** Called when other work has taken the place of `work`. */
  onswap = () => {};
  /** Called when there is something new to undo or redo. */
  onrecord = () => {};

  get maze() {
    return this.work.maze;
  }

  replace(work) {
    const before = this.work;
    this.work = work;
    this.#record(before);
    this.onswap();
  }

  /** Start to change the maze in place. The whole change is one step to undo. */
  beginEdit() {
    const { work } = this;
    const before = { ...work, maze: { ...work.maze, goals: [...work.maze.goals] } };
    before.maze.floor = work.maze.floor.slice();
    before.maze.costs = work.maze.costs?.slice() ?? null;
    return {
      commit: () => {
        if (this.work !== work) return;
        work.linkable = false;
        this.#record(before);
      },
      cancel: () => {
        if (this.work !== work) return;
        this.work = before;
        this.onswap();
      },
    };
  }

  /** One whole edit: a maze with other `parts`. */
  change(parts) {
    const maze = { ...this.maze, ...parts };
    // Edits are made in place, so no two steps may share an array.
    const own = { floor: maze.floor.slice(), costs: maze.costs?.slice() ?? null };
    this.replace({
      ...this.work,
      maze: { ...maze, ...own, goals: [...maze.goals] },
      linkable: false,
    });
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.work);
    this.work = from.pop();
    this.#keep();
    this.onswap();
  }

  #record(before) {
    if (before) this.past.push(before);
    this.future = [];
    let bytes = this.past.reduce((sum, work) => sum + bytesOf(work), 0);
    while (bytes > UNDO_BYTES && this.past.length > 1) bytes -= bytesOf(this.past.shift());
    this.#keep();
  }

  #keep() {
    setAddress(this.work);
    saveDraft(this.work);
    this.onrecord();
  }
}
