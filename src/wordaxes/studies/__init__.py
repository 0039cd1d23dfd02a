"""Questions about parts and periods of a corpus, answered from its index when they are asked."""
