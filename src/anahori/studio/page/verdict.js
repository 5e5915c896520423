// The result of a search in words: the distance, how good the guess was, who won a race.

import { element } from "./player/dom.js";
import { number, say as playerSay } from "./player/words.js";
import { say } from "./words.js";

/** The percentages of the guesses that were made before their search. */
const rounds = [];

function percentOf(guess, { reels: [{ route }], distances }) {
  const distance = Math.max(distances[guess], 0);
  // Sums of the same costs in another order may differ in their last digits.
  return distance >= route.cost * (1 - 1e-12) ? 100 : Math.floor((100 * distance) / route.cost);
}

export function recordRound(guess, replay) {
  rounds.push(percentOf(guess, replay));
}

export function verdictOn(replay, guess, view) {
  const { reels } = replay;
  if (reels.length > 1) return race(reels);
  const [{ route }] = reels;
  if (!route.path.length) return [element("p", { class: "headline" }, say("noRoute"))];
  const steps = route.path.length - 1;
  const phrase = `${route.cost === steps ? "steps" : "cost"}To${route.floods ? "Farthest" : "Goal"}`;
  const figure = element("b", { id: "distance" }, number(route.cost));
  const details = [playerSay("position", ...view.position(route.path.at(-1)).map(String))];
  if (route.cost !== steps) details.push(playerSay("steps", steps));
  return [
    element("p", { class: "headline" }, figure, " ", say(phrase, route.cost)),
    element("p", { class: "hint" }, details.join(" · ")),
    ...(guess === undefined ? [] : score(guess, replay)),
  ];
}

function score(guess, replay) {
  const distance = replay.distances[guess];
  if (distance < 0) return [element("p", { id: "score" }, say("guessCutOff"))];
  const percent = percentOf(guess, replay);
  const remark =
    percent === 100 ? "exact" : percent >= 90 ? "close" : percent >= 70 ? "fair" : "far";
  const meter = element("div", { class: "meter" });
  meter.style.setProperty("--filled", `${percent}%`);
  const words = say("yourGuess", distance, replay.reels[0].route.cost, percent);
  const average = Math.round(rounds.reduce((sum, each) => sum + each, 0) / rounds.length);
  return [
    meter,
    element("p", { id: "score" }, element("b", {}, say(remark)), " ", words),
    element("p", { class: "hint" }, rounds.length > 1 ? say("record", rounds.length, average) : ""),
  ];
}

function race(reels) {
  const [first, second] = reels.toSorted((one, other) => one.steps - other.steps);
  const title = first.steps === second.steps ? say("tie") : say("wins", first.method);
  const row = (tag, [name, ...cells]) =>
    element("tr", {}, element("th", {}, name), ...cells.map((cell) => element(tag, {}, cell)));
  const figures = ({ method, steps, route: { path, cost } }) => [
    method,
    number(steps),
    ...(path.length ? [path.length - 1, cost].map(number) : ["–", "–"]),
  ];
  const heads = ["", playerSay("expanded"), say("stepsHead"), say("costHead")];
  const rows = [row("th", heads), row("td", figures(first)), row("td", figures(second))];
  return [element("h2", {}, title), element("table", {}, ...rows)];
}
