"""Model folders, and the object that opens one."""
