"""Compile an English or Chinese instruction into checks, without a model."""
