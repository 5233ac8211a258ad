"""The last stage: narrow the checks by cues in the whole instruction, independently of its parse."""
