"""Contraction hierarchies (Geisberger, Sanders, Schultes and Delling, "Contraction hierarchies:
faster and simpler hierarchical routing in road networks", 2008).

Floor tiles, or states, are the nodes of a graph. They are removed one by one, least important
first, and shortcuts keep the costs between those that remain. A query then searches from both ends,
and only towards nodes that were removed later.

The last nodes are densely connected, so they stay as a core with a table of all their costs, as in
Arz, Luxen and Sanders, "Transit node routing reconsidered", 2013.
"""
