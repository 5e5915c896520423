"""Searches on square or hexagonal tiles under any mix of rules.

The graph of states is not stored. steps.py lists the steps that the rules allow, and successors.py
adds what a route has collected. A new rule is a change to those two, and no search knows of it.
"""
