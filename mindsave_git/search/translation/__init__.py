"""Translate query terms between Chinese and English."""
