// The result of a search in words: the distance, how good the guess was, who won a race.

import { element } from "./player/dom.js";
import { number, say as playerSay } from "./player/words.js";
import { tally } from "./tally.js";
import { say } from "./words.js";

/** The guess's distance from the start, as a percentage of the farthest tile's. */
export function percentOf(guess, { timelines: [{ route }], distances }) {
  const distance = Math.max(distances[guess], 0);
  // Sums of the same costs in another order may differ in their last digits.
  return distance >= route.cost * (1 - 1e-12) ? 100 : Math.floor((100 * distance) / route.cost);
}

/** `searches` is the server's menu. */
export function describeResult(replay, guess, board, searches) {
  const { timelines } = replay;
  if (timelines.length > 1) return race(timelines, searches);
  const [{ route }] = timelines;
  if (!route.path.length) return [element("p", { class: "headline" }, failure(timelines, searches))];
  const steps = route.path.length - 1;
  const phrase = `${route.cost === steps ? "steps" : "cost"}To${route.isFlood ? "Farthest" : "Goal"}`;
  const figure = element("b", { id: "distance" }, number(route.cost));
  const details = [board.describe(route.path.at(-1))];
  if (route.cost !== steps) details.push(playerSay("steps", steps));
  return [
    element("p", { class: "headline" }, figure, " ", say(phrase, route.cost, board.noun)),
    element("p", { class: "hint" }, details.join(" · ")),
    ...(guess === undefined ? [] : score(guess, replay, board)),
  ];
}

/** There is no route only if some search was sure of it. A note says why the user's own gave up. */
function failure(timelines, searches) {
  if (timelines.some(({ route }) => !route.gaveUp)) return say("noRoute");
  const methods = timelines.map(({ method }) => method);
  return say(methods.some((name) => searches[name]?.isOwn) ? "ownGaveUp" : "gaveUp", methods.join(", "));
}

function score(guess, replay, board) {
  const distance = replay.distances[guess];
  if (distance < 0) return [element("p", { id: "score" }, say("guessCutOff"))];
  const percent = percentOf(guess, replay);
  const remark =
    percent === 100 ? "exact" : percent >= 90 ? "close" : percent >= 70 ? "fair" : "far";
  const meter = element("div", { class: "meter" });
  meter.style.setProperty("--filled", `${percent}%`);
  // Distances are whole numbers only where they count steps.
  const phrase = replay.distances instanceof Int32Array ? "guessSteps" : "guessCost";
  const words = say(phrase, distance, replay.timelines[0].route.cost, percent, board.noun);
  const { rounds, average } = tally();
  return [
    meter,
    element("p", { id: "score" }, element("b", {}, say(remark)), " ", words),
    element("p", { class: "hint" }, rounds > 1 ? say("tally", rounds, average) : ""),
  ];
}

function race(timelines, searches) {
  const found = ({ route }) => route.path.length > 0;
  const [first, second] = timelines.toSorted(
    (one, other) => found(other) - found(one) || one.steps - other.steps,
  );
  const isTie = found(second) && first.steps === second.steps;
  const title = found(first) ? say(isTie ? "tie" : "wins", first.method) : failure(timelines, searches);
  const row = (tag, [name, ...cells]) =>
    element("tr", {}, element("th", {}, name), ...cells.map((cell) => element(tag, {}, cell)));
  const figures = ({ method, steps, route: { path, cost, gaveUp } }) => [
    method,
    number(steps),
    ...(path.length ? [path.length - 1, cost].map(number) : [gaveUp ? playerSay("gaveUp") : "–", "–"]),
  ];
  const heads = ["", playerSay("expanded"), say("stepsHead"), say("costHead")];
  const rows = [row("th", heads), row("td", figures(first)), row("td", figures(second))];
  return [element("h2", {}, title), element("table", {}, ...rows)];
}
