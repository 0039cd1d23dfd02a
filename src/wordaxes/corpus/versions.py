"""The numbers that stand in for the code of reading and parsing.

Other stages rerun when their code changes. These two can cost hours, so they rerun only when a
number here is raised: do that when the same input would give different tokens.
"""

READER_VERSION = 3
PARSER_VERSION = 1
