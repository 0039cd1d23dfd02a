"""Encoders: pretrained models that read a word in its sentence."""
