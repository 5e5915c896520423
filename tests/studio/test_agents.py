"""Agents in the browser: a plan's own page, and the studio's card."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

import anahori
from anahori.render import palette
from anahori.render.agents import colours_of
from support import drawn

COLOUR_AT = """(canvas, across) => {
  const tile = Math.min(96, (canvas.width - 24) / 5, (canvas.height - 24) / 2);
  const [x, y] = [canvas.width / 2 + (across - 2) * tile, canvas.height / 2 - tile / 2];
  const copy = new OffscreenCanvas(1, 1).getContext("2d");
  copy.drawImage(canvas, -Math.round(x), -Math.round(y));
  return [...copy.getImageData(0, 0, 1, 1).data].slice(0, 3);
}"""


def test_a_plans_page_moves_each_agent_in_its_colour(visit):
    plan = anahori.plan(drawn("...../##.##"), [(0, 0), (0, 4)], [(0, 4), (0, 0)])
    anahori.write_plan(plan, "plan.html")
    tab = visit(Path("plan.html").resolve().as_uri())
    canvas = tab.page.locator("canvas.agents")
    expect(tab.page.locator("h2")).to_have_text("2 agents · cost 11 · lower bound 8")
    for time, order in (0, 1), (6, -1):
        tab.page.get_by_label("Timeline").fill(str(time))
        expect(canvas).to_have_attribute("data-time", str(time))
        seen = [canvas.evaluate(COLOUR_AT, col) for col in (0, 4)]
        assert seen[::order] == colours_of(plan).tolist()


def test_the_studio_fills_its_maze_until_it_is_edited(field_tab):
    page = field_tab.page
    field_tab.unfold("Agents")
    page.get_by_label("How many").fill("36")
    field_tab.press("Fill with agents")
    expect(page.get_by_role("alert")).to_contain_text("room for 35 agents")
    page.get_by_label("How many").fill("12")
    field_tab.press("Fill with agents")
    expect(page.locator(".counts h2")).to_contain_text("12 agents")
    expect(page.locator("canvas.agents")).to_have_count(1)
    page.get_by_label("How many").fill("1")
    field_tab.press("Fill with agents")
    expect(page.locator(".counts h2")).to_contain_text("1 agent ")
    shot = Image.open(io.BytesIO(page.locator("canvas.agents").screenshot())).convert("RGB")
    assert palette.GOAL not in {colour for _, colour in shot.getcolors(2**24)}
    field_tab.drag((0, 1), (0, 2))
    expect(page.locator("canvas.agents")).to_have_count(0)
