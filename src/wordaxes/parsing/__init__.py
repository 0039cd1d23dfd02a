"""The demo's raw text to token shards."""
