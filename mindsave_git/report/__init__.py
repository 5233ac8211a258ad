"""Render memory for people: the Mermaid graph, the HTML report and the pull request comment."""
