// Keeps the stored recent mazes in step with this tab's documents. None of this needs a DOM.

export class Autosave {
  /** The documents whose state is not stored yet, and for each, whether it belongs in the list. */
  #unsaved = new Map();
  /** The save that is under way for each document. Changes made meanwhile go in one more. */
  #running = new Map();

  /** `store` is recent-store.js. `known` gathers the documents that this tab has stored or loaded. */
  constructor(store, known = new Set()) {
    Object.assign(this, { store, known });
  }

  get hasUnsaved() {
    return this.#unsaved.size + this.#running.size > 0;
  }

  /** Store `doc`, or unless `isListed`, remove it. Resolves to whether that worked. */
  save(doc, isListed) {
    this.known.add(doc);
    this.#unsaved.set(doc, isListed);
    if (!this.#running.has(doc)) this.#running.set(doc, this.#saveUntilCurrent(doc));
    return this.#running.get(doc);
  }

  finish() {
    return Promise.all(this.#running.values());
  }

  /**
   * The document `id`, if there is one. The history's steps belong to this tab's own object, so it
   * is that one, unless another tab has stored a later revision.
   */
  async find(id) {
    await this.finish();
    const stored = await this.store.loadRecent(id);
    const own = [...this.known].findLast((doc) => doc.id === id);
    if (!stored || own?.revision >= stored.revision) return own;
    this.known.add(stored);
    return stored;
  }

  async #saveUntilCurrent(doc) {
    let isListed;
    try {
      while ((isListed = this.#unsaved.get(doc)) !== undefined) {
        this.#unsaved.delete(doc);
        await (isListed ? this.store.saveRecent(doc) : this.store.removeRecent(doc));
      }
      return true;
    } catch {
      if (!this.#unsaved.has(doc)) this.#unsaved.set(doc, isListed);
      return false;
    } finally {
      this.#running.delete(doc);
    }
  }
}
