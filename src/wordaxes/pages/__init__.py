"""What every page shares, and the rounding that the commands share with them."""
