"""Searches on tiles under the rules of a map and a mover. kernels/rules has the method."""
