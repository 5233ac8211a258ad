"""Determine whether an analyzed action or a plan matches a failure. This package does no I/O."""
