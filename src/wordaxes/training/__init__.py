"""`wordaxes.train`: the workflow, from a script or a notebook."""
