"""Random sessions, run in the page's own modules and in a model that copies every state."""

import json
import random
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

import playwright

NODE = shutil.which("node", path=Path(playwright.__file__).parent / "driver")
PAGE = Path(str(files("anahori.studio"))) / "page"
SIZE = 6
DRIVER = """
import { readFileSync } from "node:fs";
const [{ Workspace }, { Autosave }] = await Promise.all(
  ["workspace", "autosave"].map((name) => import(`${process.argv[1]}/${name}.js`)));
const later = () => new Promise(setImmediate);
const contents = ({ maze }) => [[...maze.floor], maze.start, maze.costs && [...maze.costs]];

async function run(actions) {
  const stored = new Map();
  const store = {
    async saveRecent(doc) {
      Object.assign(doc, { id: doc.name, revision: (doc.revision ?? 0) + 1 });
      const copy = structuredClone(doc);
      await later();
      stored.set(copy.id, copy);
    },
    removeRecent: ({ id }) => later().then(() => stored.delete(id)),
    loadRecent: async (id) => structuredClone(stored.get(id)),
  };
  let workspace = new Workspace(new Autosave(store));
  const find = (name) => workspace.recents.find(name);
  const stroke = (edit, { tiles, start, cost }) => {
    for (const tile of tiles) edit.set(edit.maze.floor, tile, edit.maze.floor[tile] ^ 1);
    edit.maze.start = start;
    if (cost) edit.set((edit.maze.costs ??= new Float64Array(6).fill(1)), tiles[0], cost);
    else edit.maze.costs = null;
  };
  const deeds = {
    make: (name) =>
      workspace.open({ name, maze: { floor: new Uint8Array(6), start: 0, costs: null } }),
    open: (name) => void (deeds.make(name), workspace.save()),
    recent: async (name) => workspace.open(await find(name)),
    edit: (change) => workspace.edit((edit) => stroke(edit, change)),
    cancel: (change) => void (stroke(workspace.beginEdit(), change), workspace.cancelEdit()),
    remove: async (name) => void workspace.list(await find(name), false),
    undo: () => workspace.step("undo"),
    redo: () => workspace.step("redo"),
    wait: () => workspace.recents.finish(),
    async reload(name) {
      await deeds.wait();
      workspace = new Workspace(new Autosave(store));
      await deeds.recent(name);
    },
  };
  const states = [];
  for (const [deed, value] of actions) {
    await deeds[deed](value);
    const { doc, history } = workspace;
    const list = [...stored].map(([name, each]) => [name, contents(each)]);
    const can = ["undo", "redo"].map((direction) => Boolean(history.next(direction)));
    states.push([doc.name, contents(doc), can, deed === "wait" ? Object.fromEntries(list) : null]);
  }
  return states;
}
console.log(JSON.stringify(await Promise.all(JSON.parse(readFileSync(0)).map(run))));
"""


class Model:
    """The past and the future are lists of whole states, each with the action that it leads to."""

    def __init__(self):
        self.shown, self.mazes, self.listed, self.past, self.future = None, {}, set(), [], []

    def do(self, deed, value):
        before = self.shown, dict(self.mazes), deed, value
        if deed in ("undo", "redo"):
            self.travel(*((self.past, self.future) if deed == "undo" else (self.future, self.past)))
        elif deed == "reload":
            self.shown, self.past, self.future = value, [], []
        elif deed in ("make", "open", "recent"):
            self.shown = value
            self.mazes.setdefault(value, [[0] * SIZE, 0, None])
            self.listed |= {value} if deed == "open" else set()
        elif deed == "edit":
            self.mazes[self.shown] = edited(self.mazes[self.shown], **value)
            self.listed.add(self.shown)
        elif deed == "remove":
            self.listed.remove(value)
        is_move = deed in ("make", "open", "recent") and before[0] not in (None, value)
        if is_move or deed in ("edit", "remove"):
            self.past, self.future = [*self.past, before], []
        stored = {name: self.mazes[name] for name in self.listed} if deed == "wait" else None
        return [self.shown, self.mazes[self.shown], [bool(self.past), bool(self.future)], stored]

    def travel(self, source, target):
        if not source:
            return
        shown, mazes, deed, value = source.pop()
        target.append((self.shown, dict(self.mazes), deed, value))
        self.shown, self.mazes = shown, self.mazes | mazes
        if deed == "edit":
            self.listed.add(shown)
        elif deed == "remove":
            self.listed = self.listed | {value} if source is self.past else self.listed - {value}


def edited(maze, tiles, start, cost):
    floor = [(was + tiles.count(tile)) % 2 for tile, was in enumerate(maze[0])]
    costs = list(maze[2] or [1] * SIZE)
    costs[tiles[0]] = cost
    return [floor, start, costs if cost else None]


def session(seed):
    """Random actions, and the model's state after each."""
    pick, model, actions, states = random.Random(seed), Model(), [], []
    weights = {"make": 2, "open": 1, "edit": 5, "cancel": 1, "undo": 7, "redo": 4, "wait": 3}
    for number in range(80):
        odds = weights | ({"recent": 3, "remove": 2, "reload": 0.3} if model.listed else {})
        (deed,) = pick.choices(list(odds), list(odds.values())) if number else ["make"]
        value = f"maze {number}"
        if deed in ("recent", "remove", "reload"):
            value = pick.choice(sorted(model.listed))
        elif deed in ("edit", "cancel"):
            tiles = pick.choices(range(SIZE), k=pick.randint(1, 4))
            value = {"tiles": tiles, "start": pick.randrange(SIZE), "cost": pick.choice((0, 2, 3))}
        actions.append((deed, value))
        states.append(model.do(deed, value))
    return actions, states


def run_node(script, data=None):
    command = NODE, "--no-warnings", "--input-type=module", "-e", script, PAGE.as_uri()
    done = subprocess.run(command, input=json.dumps(data), text=True, capture_output=True)
    assert done.stderr == ""
    return json.loads(done.stdout)


def test_random_sessions_match_the_model():
    scripts, expected = zip(*map(session, range(300)), strict=True)
    for actions, states, found in zip(scripts, expected, run_node(DRIVER, scripts), strict=True):
        for step, (state, seen) in enumerate(zip(states, found, strict=True)):
            assert seen == state, actions[: step + 1]


def test_undo_stores_changed_tiles_and_has_no_end():
    script = """
      const { Edit, exchange } = await import(`${process.argv[1]}/history.js`);
      const floor = new Uint8Array(2001 ** 2).fill(1);
      const maze = { floor, costs: new Float64Array(floor.length).fill(2), start: 0, goals: [1] };
      const steps = [];
      for (let tile = 2; tile < 202; tile++) {
        const edit = new Edit(maze);
        edit.set(maze.costs, tile, 7);
        edit.set(floor, tile, 0);
        steps.unshift(edit.step());
      }
      const items = steps.flatMap(({ writes }) => writes.flatMap(({ values }) => [...values]));
      for (const step of steps) exchange(maze, step);
      console.log(JSON.stringify([items.length, floor.includes(0), maze.costs.includes(7)]));
    """
    assert run_node(script) == [400, False, False]
