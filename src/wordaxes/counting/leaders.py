"""For one count of a pooled axis, the members that give most of it, as models store them."""

import numpy as np

LEADERS, MOST_MEMBERS = 3, 1 << 16
# Their places in the axis's list, and their shares. A share of 0 means no further member.
LEADER = np.dtype([("places", "<u2", LEADERS), ("shares", "<f2", LEADERS)])
