"""Match package references against a failure. Both names are reduced to keys, and they match if they share a key."""

lazy from collections.abc import Iterator

from mindsave_git.matchers.model import RuleMatch
lazy from mindsave_git.analysis.model import PackageReference
lazy from mindsave_git.entries.types import Failure
lazy from mindsave_git.util.text import normalize_for_comparison

# The references that have each key of `get_package_keys`.
type ReferenceIndex = dict[str, list[PackageReference]]

_FILLER_WORDS = set("no avoid use using the library lib package framework crate gem module cli orm".split())
_CHINESE_FILLER_PREFIXES = ("不要", "禁止", "使用", "引入", "采用", "用")
_CHINESE_FILLER_SUFFIXES = ("组件库", "框架", "依赖", "库", "包")

# A failure's name can have a language suffix that its package lacks, as in `Moment.js`.
_LANGUAGE_SUFFIXES = (".js", " js", " css", ".py", "-rs", ".rs")
# `NextJS` is `next`, but a shorter name that ends in `js`, such as `rxjs`, is not shortened.
_MIN_JS_SUFFIXED_NAME_LENGTH = 6

# Only these affixes are removed from a package name: `react-redux` is Redux and `lodash-es` is Lodash, but
# `requests-oauth` or `black-scholes` can be an unrelated package.
_BINDING_PREFIXES = tuple(
    """react- vue- ng- ngx- angular- svelte- python- python3- go- flask- django- spring-boot-starter-
    spring-boot-starter-data-""".split()
)
_VARIANT_SUFFIXES = tuple(
    "css js -core -cli -es -sys -rs -go -py -python -binary -dom -rails -timezone -server -client -bom".split()
)
_MIN_BASE_NAME_LENGTH = 3

# A match term that starts with or contains these characters is an option or code, not a package name.
_NON_PACKAGE_TERM_PREFIXES = ("-", ".")
_NON_PACKAGE_TERM_CHARACTERS = frozenset(" *(=<:$")

# The keys of the packages, imports and programs that are spelled differently from the name of their project.
_ALIASES = {
    "pyyaml": ["yaml"],
    "pillow": ["pil"],
    "beautifulsoup": ["bs4", "beautifulsoup4"],
    "beautifulsoup4": ["bs4"],
    "scikitlearn": ["sklearn"],
    "pytorch": ["torch"],
    "opencv": ["cv2"],
    "opencvpython": ["cv2"],
    "pyjwt": ["jwt"],
    "psycopg": ["psycopg2"],
    "djangorestframework": ["restframework"],
    "drf": ["restframework"],
    "mongodb": ["mongoose", "pymongo", "mongo", "mongod", "mongosh", "mongodbcommunity"],
    "redis": ["ioredis", "jedis"],
    "mysql": ["mysql2", "pymysql", "mysqlclient"],
    "postgresql": ["pg", "psycopg", "psycopg2", "asyncpg", "psql", "postgres"],
    "postgres": ["pg", "psycopg", "psycopg2", "asyncpg", "psql", "postgresql"],
    "materialui": ["mui"],
    "antdesign": ["antd"],
    "reduxtoolkit": ["reduxjstoolkit"],
    "spring": ["springframework"],
    "springboot": ["springframeworkboot"],
    "maven": ["mvn", "mvnw"],
    "gradle": ["gradlew"],
    "guzzle": ["guzzlehttp"],
    "kubernetes": ["kubectl"],
    "jodatime": ["joda"],
    "sass": ["nodesass"],
    "django": ["djangoadmin"],
}


def index_package_references(references: list[PackageReference]) -> ReferenceIndex:
    references_by_key: ReferenceIndex = {}
    for reference in references:
        for key in get_package_keys(reference.package):
            references_by_key.setdefault(key, []).append(reference)
    return references_by_key


def find_package_matches(failure: Failure, references_by_key: ReferenceIndex) -> Iterator[RuleMatch]:
    """Yield a match for each reference to a package that `failure` rejects, once per shared key."""
    for key, term in get_rejected_package_keys(failure).items():
        for reference in references_by_key.get(key, ()):
            yield RuleMatch(reference.location, reference, term)


def get_rejected_package_keys(failure: Failure) -> dict[str, str]:
    """Map each package key that `failure` rejects to its match term, or to "" if the key comes from the name.

    The name is used only if the failure has no match terms and no checks.
    """
    if not failure["match"] and not failure.get("checks"):
        return dict.fromkeys(sorted(get_name_keys(failure["name"])), "")
    terms_by_key = {}
    for term in failure["match"]:
        if not term.startswith(_NON_PACKAGE_TERM_PREFIXES) and _NON_PACKAGE_TERM_CHARACTERS.isdisjoint(term):
            for key in sorted(get_name_keys(term)):
                terms_by_key[key] = term
    return terms_by_key


def get_package_keys(package: str) -> set[str]:
    """Return the keys of `package` and of the project that it is a binding or a variant of."""
    name = package.lower().replace("_", "-")
    spellings = {name}
    if name.startswith(_BINDING_PREFIXES):
        spellings.update(name.removeprefix(prefix) for prefix in _BINDING_PREFIXES)
    if name.endswith(_VARIANT_SUFFIXES):
        spellings.update(_strip_variant_suffixes(spellings))
    if name.startswith("lodash."):
        spellings.add("lodash")
    return {normalize_package_name(spelling) for spelling in spellings} - {""}


def _strip_variant_suffixes(spellings: set[str]) -> set[str]:
    base_names = set()
    for spelling in spellings:
        for suffix in _VARIANT_SUFFIXES:
            if spelling.endswith(suffix) and len(spelling) - len(suffix) >= _MIN_BASE_NAME_LENGTH:
                base_names.add(spelling.removesuffix(suffix))
    return base_names


def get_name_keys(name: str) -> set[str]:
    """Return the keys of the packages that a failure's `name` or match term can refer to. Keys are ASCII."""
    base_name = strip_filler_words(name)
    spellings = {base_name, normalize_for_comparison(name), base_name.removeprefix("python-")}
    spellings.update(base_name.removesuffix(suffix) for suffix in _LANGUAGE_SUFFIXES)
    if base_name.endswith("js") and not base_name.endswith("-js") and len(base_name) >= _MIN_JS_SUFFIXED_NAME_LENGTH:
        spellings.add(base_name.removesuffix("js"))
    keys = {normalize_package_name(spelling) for spelling in spellings if spelling.isascii()} - {""}
    for project_key, alias_keys in _ALIASES.items():
        if project_key in keys:
            return keys.union(alias_keys)
    return keys


def strip_filler_words(name: str) -> str:
    """Normalize `name` and remove filler words and a parenthetical: `use the Redux library` becomes `redux`.

    Chinese filler words are removed only if the remaining text is ASCII.
    """
    normalized_name = normalize_for_comparison(name).replace("_", " ")
    words = normalized_name.partition(" (")[0].split()
    while len(words) > 1 and words[0] in _FILLER_WORDS:
        del words[0]
    while len(words) > 1 and words[-1] in _FILLER_WORDS:
        del words[-1]
    base_name = " ".join(words)
    stripped_name = _strip_chinese_filler_words(base_name)
    if stripped_name and stripped_name.isascii():
        return stripped_name
    return base_name


def _strip_chinese_filler_words(name: str) -> str:
    for prefix in _CHINESE_FILLER_PREFIXES:
        name = name.removeprefix(prefix)
    for suffix in _CHINESE_FILLER_SUFFIXES:
        name = name.removesuffix(suffix)
    return name.strip()


def normalize_package_name(name: str) -> str:
    """Remove all characters except letters, digits, `+` and `#`, which distinguish `c++` and `c#` from `c`."""
    return "".join([character for character in name if character.isalnum() or character in "+#"])


def has_package_name(failure: Failure) -> bool:
    """Return whether the name of `failure`, which has no match terms, has the form of a package's name."""
    name = strip_filler_words(failure["name"])
    is_package_like = " " not in name or name.endswith((" css", " js"))
    return is_package_like and bool(get_rejected_package_keys(failure))
