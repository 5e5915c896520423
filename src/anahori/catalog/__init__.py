"""Each method once, as plain data: it feeds the help, the studio's menus and the contract tests.

An entry names its function as text, so reading the catalog loads no kernel.
"""
