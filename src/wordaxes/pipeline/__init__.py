"""What ties the stages to Snakemake: the config, its checks and the job runner."""
