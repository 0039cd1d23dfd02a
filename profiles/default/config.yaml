# Snakemake applies these to every run of this workflow.

# A killed run starts its unfinished jobs again, with no flag to remember.
rerun-incomplete: true
# The default scheduler starts a solver for each round, which costs more than many of the jobs.
scheduler: greedy
