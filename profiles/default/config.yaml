# Snakemake applies these to every run of this workflow.

# A killed run starts its unfinished jobs again, with no flag to remember.
rerun-incomplete: true
# The default scheduler starts a solver for each round, which costs more than many of the jobs.
scheduler: greedy
# A job's environment is left out, so that turning --sdm conda on or off repeats no work.
rerun-triggers: [code, input, mtime, params]
# Snakemake's lock would outlive a killed run. The workflow takes one that doesn't.
nolock: true
