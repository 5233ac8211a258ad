"""Find the secrets that commands, SQL statements and calls take in a known argument."""

lazy from collections.abc import Iterator

from mindsave_git.util.credentials.patterns import compile_pattern
from mindsave_git.util.credentials.spans import SecretSpan
lazy from mindsave_git.util.credentials.decision import Binding, Category, is_secret
lazy from mindsave_git.util.credentials.values import Value, read_value

# The arguments before the option, within one simple command.
_ARGUMENTS = r"(?:[^\s|]{0,200}+(?<![;&])(?:(?<=\\) ?\n[ \t]{0,80}+|[ \t]{1,80}+)){0,24}?"
_WORD = r"[^\s|;&]{1,100}+"
_USER = r"""["']?[^\s:"']{0,100}+"""
_ECHO = r"\b(?:echo|printf) (?:-n |'%s' )?"
_CALL_ARGUMENT = r"[^,()\n]{1,200}+,\s{0,80}+"
_STRING = r"""(?=b?\\?["'])"""

# Each row has the space-separated words that select the rule, and a pattern that ends where the secret starts.
# `PROGRAM` stands for the word, which must also be listed in `util.redact`.
# If the pattern has a group, the secret is that group.
# In these rules, the argument is certainly a password, so a plain word is redacted too.
_LITERAL_RULES = (
    (
        "mysql mysqldump mysqladmin mysqlimport mysqlsh mariadb",
        rf"PROGRAM\b{_ARGUMENTS}-p(?!rotocol|ort|assw|lugin|rint)",
    ),
    ("sshpass", r"PROGRAM -p ?"),
    ("curl", rf"PROGRAM {_ARGUMENTS}(?:-[a-zA-Z]{{0,4}}[uU] ?|--(?:proxy-)?user[ =]){_USER}:"),
    ("http xh", rf"PROGRAM {_ARGUMENTS}(?:-a|--auth)[ =]{_USER}:"),
    ("redis valkey", rf"PROGRAM-cli {_ARGUMENTS}-a "),
    ("mongo mongosh mongodump mongorestore", rf"PROGRAM {_ARGUMENTS}-p (?!\d{{4,5}}\b)"),
    ("login", rf"\b(?:docker|podman|buildah|skopeo|oras|az|oc|cf|registry) login {_ARGUMENTS}-p[ =]"),
    ("sqlcmd bcp ipmitool unzip zip", rf"PROGRAM {_ARGUMENTS}-P ?"),
    ("mosquitto", rf"PROGRAM_[ps]ub {_ARGUMENTS}-P "),
    ("ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami", rf"PROGRAM {_ARGUMENTS}-w ?"),
    ("security", rf"PROGRAM add-\w{{1,10}}-password {_ARGUMENTS}-w "),
    ("smbclient", rf"""PROGRAM {_ARGUMENTS}-U ?["']?[^\s%]{{1,100}}%"""),
    ("7z 7za rar unrar", rf"PROGRAM {_ARGUMENTS}-p"),
    ("openssl", rf"PROGRAM {_ARGUMENTS}(?:-k |-pass\w{{0,4}} pass:)"),
    ("keygen", rf"ssh-PROGRAM {_ARGUMENTS}-[NP] "),
    ("net", rf"PROGRAM user {_WORD} (?=[^\s/]{{1,100}} /(?i:add|domain))"),
    ("htpasswd", rf"PROGRAM -(?=\w{{0,5}}b)(?:\w{{0,5}}n\w{{0,5}}|\w{{1,6}}(?: -\w{{1,5}}){{0,3}} {_WORD}) {_WORD} "),
    ("rabbitmqctl", rf"PROGRAM (?:add_user|change_password|authenticate_user) {_WORD} "),
    ("chpasswd", rf"{_ECHO}{_USER}:(?=[^\n|]{{1,200}}\| ?(?:sudo )?PROGRAM)"),
    ("sudo", rf"{_ECHO}(?=[^\n|]{{1,200}}\| ?PROGRAM -k?S)"),
    ("stdin", rf"{_ECHO}(?=[^\n|]{{1,200}}\|[^\n|]{{1,200}}--(?:password-)?PROGRAM)"),
    ("sqlplus expdp impdp", r"PROGRAM (?:-\w ){0,3}\w{1,40}/([^\s@]{1,100})"),
    ("oracle", r"jdbc:PROGRAM:\w{1,10}:\w{1,40}/([^\s@]{1,100})@"),
    ("identified", rf"(?i:PROGRAM (?:with \w{{1,40}} )?by ){_STRING}"),
    ("securestring", rf"(?i:ConvertTo-PROGRAM (?:-String )?){_STRING}"),
)
# In these rules, the argument must also have the form of a password.
_HEURISTIC_RULES = (
    ("u", rf"\s-[uU] ?{_WORD} {_ARGUMENTS}-[pP] "),
    ("login", rf"PROGRAM {_ARGUMENTS}-p "),
    ("vault", r"PROGRAM (?:login|operator unseal) (?!-)"),
    ("gh keyvault", rf"PROGRAM secret set {_ARGUMENTS}(?:-b|--body|--value)[ =]?"),
    ("mc", rf"\bPROGRAM (?:alias set|config host add) {_WORD} https?://{_WORD} {_WORD} "),
    ("mc", rf"\bPROGRAM admin user add {_WORD} {_WORD} "),
    ("sonar", r"PROGRAM\.login ?= ?"),
    ("cargo", r"PROGRAM login (?!-)"),
    ("nuget", rf"PROGRAM (?:push {_ARGUMENTS}-k|(?i:setapikey)) "),
    ("curl", rf"""PROGRAM {_ARGUMENTS}(?:-u|--user) ["']?([\w-]{{20,200}}):(?:[xX]|api_token)?(?![^\s"'])"""),
    ("identified", r"IDENTIFIED BY "),
    ("auth", rf"PROGRAM ?[=:] ?[(\[]{_CALL_ARGUMENT}{_STRING}"),
    (
        "auth login authenticate basicauth httpbasicauth httpdigestauth setbasicauth networkcredential "
        "usernamepasswordcredentials createhmac",
        rf"(?i:PROGRAM)\({_CALL_ARGUMENT}{_STRING}",
    ),
    ("getconnection pdo mysqli", rf"(?i:PROGRAM)(?:_connect)?\({_CALL_ARGUMENT}{_CALL_ARGUMENT}{_STRING}"),
    ("jwt", rf"(?i:PROGRAM)\.(?:sign|verify|encode|decode)\((?:\{{[^{{}}\n]{{0,200}}\}}, ?|{_CALL_ARGUMENT}){_STRING}"),
    ("hmac fernet", rf"(?i:PROGRAM)(?:\.new)?\({_STRING}"),
    ("wifi", rf"(?i:PROGRAM)\.begin\({_CALL_ARGUMENT}{_STRING}"),
)
ARGUMENT_RULES = _LITERAL_RULES + _HEURISTIC_RULES


def find_argument_secrets(text: str, rule_words: list[str]) -> list[SecretSpan]:
    """Return the secrets that the rules selected by `rule_words` find in `text`."""
    values = []
    for word in rule_words:
        for value in _find_arguments(text, word, _LITERAL_RULES):
            if not value.text.startswith("-") and is_secret(value, Category.PASSWORD, Binding.LITERAL):
                values.append(value)
        for value in _find_arguments(text, word, _HEURISTIC_RULES):
            binding = Binding.NEARBY if value.text.replace("_", "").isalpha() else Binding.STATED
            if is_secret(value, Category.PASSWORD, binding):
                values.append(value)
    return [SecretSpan(value.start, value.find_end(), "password") for value in values]


def _find_arguments(text: str, word: str, rules: tuple[tuple[str, str], ...]) -> Iterator[Value]:
    for words, pattern in rules:
        if word not in words.split():
            continue
        for match in compile_pattern(pattern.replace("PROGRAM", word)).finditer(text):
            if match.lastindex:
                yield Value(text, *match.span(1))
            else:
                yield read_value(text, match.end())
