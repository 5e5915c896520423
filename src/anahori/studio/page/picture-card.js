// The card for a maze that was read from a picture: its ends, its reading, and the route on it.

import { $ } from "./controls.js";

export class PictureCard {
  /** `parts` are the page's `workspace`, `searcher`, `input`, `readAgain` and `download`. */
  constructor(parts) {
    Object.assign(this, parts);
    const { workspace, download } = parts;
    $("#click-ends").onclick = () => this.askForEnds();
    $("#swap").onclick = () => this.#readAgain({ wall: this.#wall === "dark" ? "light" : "dark" });
    $("#recover").onclick = () => {
      const { isRecovered } = workspace.doc.original;
      return this.#readAgain({ wall: this.#wall, recover_cells: !isRecovered });
    };
    $("#download-picture").onclick = () => {
      this.#askFor(workspace.maze.unchosen, () => download(".png", true));
    };
    workspace.addEventListener("open", () => {
      $("#picture-card").hidden = !this.#wall;
      $("[data-say=unclear]").hidden = !workspace.maze.hasDoubts;
      $("#recover").ariaPressed = Boolean(workspace.doc.original.isRecovered);
    });
  }

  /** `dark` or `light`, if the maze is from a picture. */
  get #wall() {
    return this.workspace.doc.original.wall;
  }

  askForEnds() {
    this.#askFor(["start", "goal"], () => this.searcher.search());
  }

  #askFor(ends, done) {
    const { form, player } = this.searcher;
    if (ends.length) {
      form.mode = form.mode.replace("guess", "learn");
      this.searcher.reset();
      player.root.scrollIntoView({ block: "nearest" });
    }
    this.input.askForEnds(done, ends);
  }

  #readAgain(options) {
    const { name, original } = this.workspace.doc;
    return this.readAgain({ name, data: original.photo }, options);
  }
}
