import pytest

import anahori
from anahori.render import palette


@pytest.mark.parametrize("scale", [1, 120])
def test_a_picture_of_plain_tiles_shows_the_locks_and_reads_back(tmp_path, scale):
    maze = anahori.generate("dungeon", size=(31, 51), seed=3, locks=2)
    route = anahori.solve(maze)
    image = anahori.to_image(maze, route=route, scale=scale)
    for lock, colour in zip(maze.locks, palette.LOCKS, strict=False):
        for row, col in lock.key, *lock.doors:
            assert image.getpixel((col * scale, row * scale)) == colour
    anahori.write(maze, tmp_path / "floor.png", route=route, scale=scale)
    assert anahori.read(tmp_path / "floor.png") == maze


@pytest.mark.parametrize("count", [6, 7])
def test_locks_are_numbered_once_their_colours_repeat(tmp_path, count):
    locks = [anahori.Lock([(1, n)], (0, n)) for n in range(count)]
    maze = anahori.parse("S" + "." * 8 + "\n" + "." * 8 + "G").replace(locks=locks)
    anahori.write(maze, tmp_path / "vault.svg")
    assert (tmp_path / "vault.svg").read_text().count(">2<") == 2 * (count > 6)
    labels = {signs.look.symbol + signs.names[0] for signs in maze.signs}
    assert labels == {f"{kind}{n + 1}" for kind in ("", "k") for n in range(count)}
    assert anahori.read(tmp_path / "vault.svg") == maze
