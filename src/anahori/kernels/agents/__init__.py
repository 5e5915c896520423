"""Many agents on one directed graph, none of which may collide.

In a step, no two agents end on one node or use one *edge*. Arcs share an edge where they are the
two ways between a pair of nodes, or diagonals that cross. So one rule bars swaps and crossings.

pibt.py makes one step for all, lacam.py a first plan from such steps, and lns.py a cheaper one.
A kernel's *effort* counts simple steps of about equal length, so that work can be limited without
a clock.
"""
