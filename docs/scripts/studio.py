"""Takes docs/images/studio.png: the studio's first screen after a guess and a search."""

import io
import os
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from anahori.studio.jobs import Jobs
from anahori.studio.server import Studio

TARGET = Path(__file__).parent.parent / "images" / "studio.png"

with Studio(0, Jobs()).in_background() as url, sync_playwright() as playwright:
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    browser = playwright.chromium.launch(executable_path=path)
    page = browser.new_page(viewport={"width": 1280, "height": 860}, color_scheme="dark")
    page.goto(f"{url}?generator=cave&size=449&seed=1")
    page.wait_for_selector("[data-state]")
    page.click("canvas", position={"x": 800, "y": 190})
    page.click("#search")
    page.wait_for_selector("#score")
    page.wait_for_selector("[data-state=finished]")
    page.mouse.move(0, 0)
    Image.open(io.BytesIO(page.screenshot())).convert("RGB").save(TARGET, optimize=True)
    browser.close()
