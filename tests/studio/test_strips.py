"""The strip under Learn lists what the source beside it holds."""

import anahori
from anahori.render import palette
from learn.test_frontiers import first_entries, run_source

ROOM = "........\n..S..#..\n.....#..\n..####.G\n........"


def test_the_strip_and_the_colour_follow_the_source(visit, url):
    maze = anahori.parse(ROOM)
    tab = visit(f"{url}?generator=dig&size=9&seed=1", maze.shape)
    tab.open("room.txt", ROOM.encode())
    for method in "dfs", "dijkstra", "greedy", "bidirectional", "dead-end-filling":
        tab.page.select_option("#method", method)
        tab.press("Search")
        tab.scrub(7)
        waiting = list(first_entries(run_source(method, maze, 4)[6]))
        listed = tab.page.locator(".lane li").evaluate_all(
            "all => all.map(li => li.title || li.innerText)"
        )
        assert " ".join(listed) == " ".join(f"{row},{col}" for row, col in waiting)
        assert tab.tiles_in(palette.FRONTIER) == set(waiting) - set(maze.goals)
