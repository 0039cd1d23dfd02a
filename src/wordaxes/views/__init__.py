"""Each query's answer as the parts of a page, for the server and for a study that is mailed."""
