"""The names of the built-in shapes and small pictures. images/icons.py has their outlines."""

SHAPES = (
    *("heart", "star", "circle", "diamond", "moon", "cloud", "raindrop"),
    *("house", "castle", "crown", "shield", "trophy", "balloon", "umbrella"),
    *("bat", "bear", "bird", "cat", "dolphin", "duck", "elephant", "fish"),
    *("horse", "pig", "shark", "unicorn", "airplane", "car", "rocket", "truck"),
    *("apple", "pear", "mushroom", "tree", "leaf", "egg", "pumpkin", "ghost"),
    *("fir", "snowman", "bell"),
)
"""Those that are solid enough to hold a maze."""
ICONS = (
    *SHAPES,
    *("mouse", "cheese", "rabbit", "carrot", "dog", "bone", "bee", "flower", "hive"),
    *("earth", "island", "boat", "treasure", "key", "flag", "penguin", "panda", "butterfly"),
)
