"""Well-known API names that are spelled like ordinary words."""

_GLOBAL_FUNCTIONS_BY_LANGUAGES = {
    ("javascript", "typescript"): "fetch atob btoa unescape",
    ("c", "cpp"): (
        "malloc calloc realloc free alloca strcpy strncpy strcat strncat sprintf vsprintf printf fprintf scanf sscanf "
        "gets strtok atoi atof rand srand memcpy setjmp longjmp popen"
    ),
    ("php",): "dd dump die extract compact unserialize",
    ("python",): "setattr delattr isinstance execfile",
}
LANGUAGES_BY_GLOBAL_FUNCTION = {
    name: list(languages) for languages, names in _GLOBAL_FUNCTIONS_BY_LANGUAGES.items() for name in names.split()
}
# These are also ordinary words, so they need backticks, parentheses or an unambiguous name beside them.
AMBIGUOUS_FUNCTIONS = ("free", "gets", "dump", "die", "extract", "compact", "dd")
AMBIGUOUS_TYPES = ("Function", "Object")

# The text that each use of the name contains.
LITERAL_BY_NAME = {
    "Executors": "Executors.",
    "Function": ": Function",
    "Object": ": Object",
    "Hashtable": "Hashtable",
    "Reflect": "Reflect.",
    "byebug": "byebug",
    "cout": "cout",
    "endl": "endl",
    "lateinit": "lateinit",
    "localstorage": "localStorage",
    "mapfile": "mapfile",
    "onclick": "onclick=",
    "pprint": "pprint(",
    "puts": "puts ",
    "setwd": "setwd(",
    "synchronized": "synchronized",
    "transmute": "transmute",
    "unscoped": "unscoped",
    "volatile": "volatile",
    "yield": "yield",
    "nonlocal": "nonlocal ",
    "instanceof": "instanceof",
    "typedef": "typedef",
    "fallthrough": "fallthrough",
    "fileprivate": "fileprivate",
    "unowned": "unowned",
    "iframe": "<iframe",
    "iframes": "<iframe",
}
