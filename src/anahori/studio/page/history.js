// Undo and redo. A step holds only what its edit changed, so none is ever dropped.

/** A change that is made to a maze in place: its arrays through `set`, and its other parts directly. */
export class Edit {
  #before;
  /** For each array, the indexes that were written and what they held. */
  #writes = new Map();

  constructor(maze) {
    this.maze = maze;
    this.#before = { ...maze };
  }

  /** Returns whether the item changed. */
  set(array, index, value) {
    if (array[index] === value) return false;
    if (!this.#writes.has(array)) this.#writes.set(array, { indexes: [], values: [] });
    const { indexes, values } = this.#writes.get(array);
    indexes.push(index);
    values.push(array[index]);
    array[index] = value;
    return true;
  }

  /** The step that undoes this edit, or null if it changed nothing. */
  step() {
    const differs = ([name, old]) =>
      Array.isArray(old) ? JSON.stringify(old) !== JSON.stringify(this.maze[name]) : old !== this.maze[name];
    const parts = Object.entries(this.#before).filter(differs);
    const writes = [...this.#writes].map(([array, { indexes, values }]) => ({
      array,
      indexes: Int32Array.from(indexes),
      values: array.constructor.from(values),
    }));
    return parts.length || writes.length ? { parts: Object.fromEntries(parts), writes } : null;
  }
}

/** Exchange what `step` holds with what `maze` holds. That turns an undo into its redo, and back. */
export function exchange(maze, { parts, writes }) {
  for (const { array, indexes, values } of writes) {
    // An edit may write one item twice, so the last write is taken back first.
    indexes.reverse();
    values.reverse();
    indexes.forEach((index, at) => ([array[index], values[at]] = [values[at], array[index]]));
  }
  for (const name in parts) [maze[name], parts[name]] = [parts[name], maze[name]];
}

/** All that the user did, in one line. A `direction` is `undo` or `redo`. */
export class History {
  undo = [];
  redo = [];

  record(action) {
    this.undo.push(action);
    this.redo = [];
  }

  next(direction) {
    return this[direction].at(-1);
  }

  /** Move past the next action, if there is one, and return it. */
  pass(direction) {
    const action = this[direction].pop();
    if (action) this[direction === "undo" ? "redo" : "undo"].push(action);
    return action;
  }
}
