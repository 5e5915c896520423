// The part of the reading dialog that shows a text's symbols, with a role to pick for each.

import { element } from "./player/dom.js";
import { say } from "./words.js";

/**
 * A symbol and its role. A number is floor at that cost, and null is a role that is unclear.
 * @typedef {[symbol: string, role: string | number | null]} Entry
 */

/** The key in words.js of each choice. */
const CHOICES = {
  "": "chooseRole",
  wall: "wallSymbols",
  floor: "floorSymbols",
  start: "startRole",
  goal: "goalRole",
  cost: "costTool",
  ice: "iceTool",
  up: "upRole",
  down: "downRole",
  left: "leftRole",
  right: "rightRole",
  portal: "portalTool",
  "key:": "keyRole",
};
/** More symbols than this are sooner typed into the fields for wall and floor. */
const MOST_SYMBOLS = 60;

export class Legend {
  /** Whether the user has picked a role. Until then the reader is left to infer them. */
  isPicked = false;
  /** @type {(() => Entry)[]} */
  #rows = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.oninput = () => {
      this.isPicked = true;
    };
  }

  get isShown() {
    return this.#rows.length > 0;
  }

  get entries() {
    return this.#rows.map((read) => read());
  }

  /** @param {Entry[]} entries */
  show(entries = []) {
    this.root.replaceChildren();
    this.#rows = entries.length > MOST_SYMBOLS ? [] : entries.map((entry) => this.#addRow(entry));
    this.isPicked &&= this.isShown;
  }

  /**
   * @param {Entry} entry
   * @returns {() => Entry}
   */
  #addRow([symbol, role]) {
    const name = symbol.trim() ? symbol : say("space");
    const choices = Object.entries(CHOICES).map(([value, key]) =>
      element("option", { value }, say(key)),
    );
    const menu = element("select", { "aria-label": say("roleOf", name) }, ...choices);
    const range = { type: "number", min: 0, step: "any", required: "" };
    const cost = element("input", { ...range, "aria-label": say("costOf", name) });
    const doors = element("input", { required: "", "aria-label": say("doorsOf", name) });
    const [, choice, door = ""] = /^(key:|.*)(.*)/s.exec(`${role ?? ""}`) ?? [];
    menu.value = typeof role === "number" ? "cost" : choice;
    doors.value = door || symbol.toUpperCase().replace(symbol, "");
    cost.value = typeof role === "number" ? role : 2;
    menu.onchange = () => {
      cost.hidden = cost.disabled = menu.value !== "cost";
      doors.hidden = doors.disabled = menu.value !== "key:";
    };
    menu.onchange();
    this.root.append(element("div", {}, element("code", {}, name), menu, cost, doors));
    return () => {
      const picked = doors.disabled ? menu.value : menu.value + doors.value;
      return [symbol, cost.disabled ? picked || null : cost.valueAsNumber];
    };
  }
}
