"""Import rule files and memory banks as typed entries."""
