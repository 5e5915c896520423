"""The search methods."""

from dataclasses import dataclass
from typing import Literal

from .entry import Entry, by_name


@dataclass(frozen=True, kw_only=True)
class Search(Entry):
    """A search method."""

    frontier: Literal["queue", "stack", "priority queue", "walker"]
    """What holds the tiles that wait to be expanded. A `walker` has only the place it stands on."""
    optimal: bool
    """Whether its route is always a cheapest one."""
    moves: Literal["4-way", "8-way", "any"]
    """`8-way` is `moves=8` with its usual rules alone."""
    costs: bool
    """Whether it takes a maze with tile costs."""
    two_way: bool = False
    """Whether it counts on every step having one back, and on a position being all of a state."""
    textbook_only: bool = False
    """Whether it is there to be studied: it runs as plain Python, and `compare` only if asked."""


SEARCHES = by_name(
    Search(
        name="bfs",
        summary="Breadth-first: spreads in rings, nearest tiles first.",
        summary_ja="幅優先探索：近いマスから順に、輪のように広がります。",
        frontier="queue",
        optimal=True,
        moves="4-way",
        costs=False,
    ),
    Search(
        name="dfs",
        summary="Depth-first: follows one way to its end, then backs up.",
        summary_ja="深さ優先探索：行き止まりまで進み、引き返します。",
        frontier="stack",
        optimal=False,
        moves="4-way",
        costs=False,
    ),
    Search(
        name="dfs-recursive",
        summary="Depth-first, as a plain Python function that calls itself.",
        summary_ja="深さ優先探索を、自分自身を呼ぶ Python の関数で書いたものです。",
        frontier="stack",
        optimal=False,
        moves="4-way",
        costs=False,
    ),
    Search(
        name="dijkstra",
        summary="Spreads in order of cost, cheapest tiles first.",
        summary_ja="ダイクストラ法：コストの小さいマスから順に広がります。",
        frontier="priority queue",
        optimal=True,
        moves="any",
        costs=True,
    ),
    Search(
        name="astar",
        summary="A*: Dijkstra drawn towards the goal by an estimate of the cost left.",
        summary_ja="A*：残りのコストを見積もり、ゴールの方へ進みます。",
        frontier="priority queue",
        optimal=True,
        moves="any",
        costs=True,
    ),
    Search(
        name="jps",
        summary="Jump point search: A* that leaps over open ground from corner to corner.",
        summary_ja="ジャンプポイント探索：開けた場所を角から角へ跳ぶ A* です。",
        frontier="priority queue",
        optimal=True,
        moves="8-way",
        costs=False,
    ),
    Search(
        name="greedy",
        summary="Greedy best-first: heads for the goal, and is often led astray.",
        summary_ja="貪欲最良優先探索：ゴールに近く見える方へ進みます。遠回りもします。",
        frontier="priority queue",
        optimal=False,
        moves="any",
        costs=True,
        textbook_only=True,
    ),
    Search(
        name="bidirectional",
        summary="Spreads from both ends, until no better meeting is possible.",
        summary_ja="双方向探索：両端から広がり、最良の出会いが決まるまで続けます。",
        frontier="priority queue",
        optimal=True,
        moves="any",
        costs=True,
        two_way=True,
        textbook_only=True,
    ),
    Search(
        name="wall-follower",
        summary="Walks with the left hand on a wall, and gives up if it comes back round.",
        summary_ja="左手法：左手を壁につけて歩きます。一周して戻ったらあきらめます。",
        frontier="walker",
        optimal=False,
        moves="any",
        costs=True,
        two_way=True,
        textbook_only=True,
    ),
    Search(
        name="tremaux",
        summary="Trémaux: walks and marks each passage, and takes none more than twice.",
        summary_ja="トレモー法：通路に印をつけて歩きます。同じ通路は 2 回までです。",
        frontier="walker",
        optimal=False,
        moves="any",
        costs=True,
        two_way=True,
        textbook_only=True,
    ),
    Search(
        name="dead-end-filling",
        summary="Fills in every dead end, then follows what is left.",
        summary_ja="行き止まり埋め：行き止まりをすべて埋め、残った道をたどります。",
        frontier="queue",
        optimal=False,
        moves="any",
        costs=True,
        two_way=True,
        textbook_only=True,
    ),
)
