"""How firmly a sentence states a lasting instruction."""

NONE = 0
# A bare "Don't.", which is an instruction only after a sentence that names its object.
ELLIPTICAL = 1
# A requirement on a third party, such as "X must not Y". After a request for a feature, it specifies that feature.
REQUIREMENT = 2
# An instruction without a mark of duration, such as "don't X" or "use X instead of Y".
PLAIN = 3
# An instruction whose wording makes it lasting, such as "never X" or "X is banned".
LASTING = 4
