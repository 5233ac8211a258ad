"""The result types of the matchers."""

lazy from collections.abc import Callable

lazy from mindsave_git.analysis.model import ActionAnalysis, PackageReference, SourceLocation, TextSpan
lazy from mindsave_git.entries.types import Check

# The spans that contain each token of `tokenize_text`. The key "" lists all spans.
type SpanIndex = dict[str, list[TextSpan]]


class RuleMatch:
    """A location that matches a failure.

    `package_reference` is set if a package matched. `term` is the match term, or "" if the failure's name matched.
    If a check matched, `check` is that very object, and `evidence` completes a sentence: `modifies gen/a.ts`.
    """

    def __init__(
        self,
        location: SourceLocation,
        package_reference: PackageReference | None = None,
        term: str = "",
        *,
        check: Check | None = None,
        evidence: str = "",
    ) -> None:
        # Set if the action may be legitimate, so that the match only warns.
        self.is_uncertain = False
        self.check = check
        self.evidence = evidence
        self.location = location
        self.package_reference = package_reference
        self.term = term


class LookupKeys:
    """Index keys without their prefixes. A failure can match only an action or a plan that shares a key with it.

    `packages` has package keys, `terms` has tokens of match terms and commands, and `names` has the keys by which a
    plan can name a failure.
    """

    def __init__(self, *, packages: set[str], terms: set[str], names: set[str]) -> None:
        self.packages = packages
        self.terms = terms
        self.names = names


class CheckedAction:
    """An action, with what a check may ask about its project.

    `root` is the working tree, and `run_git` returns the output of git with some arguments there. They are "" and None
    outside a repository and for a rule's examples. `report_skipped` takes the reason why a check could not run in full,
    which the user is then told.
    """

    def __init__(
        self,
        analysis: ActionAnalysis,
        report_skipped: Callable[[str], None],
        root: str = "",
        run_git: Callable[..., str] | None = None,
    ) -> None:
        self.analysis = analysis
        self.report_skipped = report_skipped
        self.root = root
        self.run_git = run_git
