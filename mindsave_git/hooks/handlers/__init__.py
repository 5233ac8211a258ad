"""What the agent hook does for each type of event, whichever client sent it."""
