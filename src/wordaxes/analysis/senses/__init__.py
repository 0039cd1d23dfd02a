"""Senses: the vectors of the uses of a query, and the groups that these fall into."""
