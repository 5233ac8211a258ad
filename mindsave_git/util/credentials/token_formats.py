"""The formats of provider tokens.

Most prefixes and lengths are facts from the default rules of gitleaks (https://github.com/gitleaks/gitleaks, MIT).
A few are from the rules of CredSweeper (https://github.com/Samsung/CredSweeper, MIT).
Most lengths are lower bounds, so that a truncated token or a longer new version also matches.
"""

from mindsave_git.util.credentials.patterns import UUID

_ALPHANUMERIC = r"[A-Za-z0-9]"
_BASE64 = r"[\w+/=-]"
_BASE64_URL = r"[\w-]"
_HEX = r"[0-9a-fA-F]"
_UPPERCASE = r"[A-Z0-9]"
_KEY_DATA = r"[A-Za-z0-9+/]{20,}+=*"
_DOTTED_SUFFIX = r"(?:\.[\w-]{2,}+){0,4}"

# Each row is a credential kind, space-separated prefixes, and the pattern of what follows a prefix.
PREFIXED_FORMATS = (
    ("AWS key", "AKIA ASIA ABIA ACCA A3T", rf"{_UPPERCASE}{{16,17}}\b(?:[ ,:/][A-Za-z0-9+/]{{40}}(?![\w+/]))?"),
    ("AWS key", "ABSK bedrock-api-key- IQoJb3JpZ2lu FwoGZXIvYXdz", rf"{_BASE64}{{28,}}"),
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", r"\w{20,}(?:\.[\w-]{16,}){0,2}"),
    (
        "GitLab token",
        "glpat- gldt- glrt- glrtr- glcbt- glptt- glft- glffct- glimt- glagent- gloas- glsoat- glwt- GR1348941",
        rf"{_BASE64_URL}{{20,}}{_DOTTED_SUFFIX}",
    ),
    ("Google key", "AIza GOCSPX- ya29. 1//0 AQ.Ab", rf"(?:[a-z]\.)?{_BASE64_URL}{{24,}}{_DOTTED_SUFFIX}"),
    ("Slack token", "xoxa- xoxb- xoxc- xoxe- xoxe. xoxo- xoxp- xoxr- xoxs- xapp- xwfp-", rf"{_BASE64_URL}{{8,}}"),
    ("Slack token", "xoxd-", r"[\w%+/=-]{20,}"),
    ("Stripe key", "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_", rf"{_ALPHANUMERIC}{_BASE64_URL}{{9,}}"),
    ("Stripe key", "whsec_", rf"{_BASE64}{{16,}}"),
    ("SendGrid key", "SG.", r"[\w-]{16,64}\.[\w-]{16,}|[\w=.-]{65}[\w=-]"),
    ("Alibaba or Tencent key", "LTAI AKID IKID STS.", rf"{_ALPHANUMERIC}{{12,}}"),
    # Volcengine, Baidu, JD Cloud, Huawei, DingTalk, Feishu, ServerChan and WxPusher.
    ("API key", "AKLT AKTP ALTAK JDC_ HPUA", rf"{_BASE64_URL}{{16,}}"),
    ("API key", "bce-v3/", r"[\w/-]{30,}"),
    ("API key", "SEC", rf"{_HEX}{{64}}"),
    ("API key", "t-g u-g SCT sctp AT_", rf"{_ALPHANUMERIC}{{28,}}"),
    # Model providers and AI services.
    ("API key", "sk-", rf"{_BASE64_URL}{{20,}}"),
    ("API key", "csk- fw_ rpa_ esecret_ sess-", rf"{_ALPHANUMERIC}{{22,}}"),
    ("API key", "app- dataset-", rf"(?=[a-z0-9]{{0,23}}[A-Z]){_ALPHANUMERIC}{{24}}(?!\.?\w)"),
    ("API key", "gsk_ xai- pplx- r8_ llx-", rf"{_BASE64_URL}{{30,}}"),
    ("API key", "nvapi- pcsk_ lsv2_ tgp_v1_ jina_ wandb_v1_ tvly- pa- ragflow-", rf"{_BASE64_URL}{{32,}}"),
    ("API key", "fc- key- pubkey- sk_ cosmo_ dapi dose SK", rf"{_HEX}{{32,}}(?:-\d\b)?"),
    ("API key", "ms- xaat- xapt- amzn.mws. HRKU- pat-na1- pat-na2- pat-eu1- ark- waka_ RGAPI-", rf"{UUID}(?:-\w+)?"),
    ("API key", "access-sandbox- access-development- access-production- sdk- mob- api-", UUID),
    # Package registries.
    ("registry token", "npm_ hf_ api_org_ rubygems_ CLOJARS_ clojars_ AKCp cmVmd", rf"{_BASE64_URL}{{30,}}"),
    ("registry token", "pypi-Ag dckr_pat_ dckr_oat_", rf"{_BASE64_URL}{{24,}}"),
    ("registry token", "oy2", r"[a-z0-9]{43}\b"),
    ("registry token", "cio", rf"{_ALPHANUMERIC}{{32}}\b"),
    # Hosting, databases and infrastructure.
    ("API key", "dop_v1_ doo_v1_ dor_v1_ dos_v1_ sbp_ pul- sgp_ bkua_ v1.0- s-s4t2ud- s-s4t2af-", r"[\w-]{40,}"),
    ("API key", "fo1_ tk-us- dnkey- tskey- sb_secret_ sha256~ HRKU- CCIPAT_ SWMTKN- y0_", r"[\w=-]{28,}"),
    ("API key", "pscale_tkn_ pscale_oauth_ pscale_pw_ tfp_", r"[\w=.-]{31,}[\w=-]"),
    ("API key", "fm1a_ fm1r_ fm2_ glc_ sntrys_ ops_eyJ eyJrIjoi ATATT3 ATCTT3", rf"{_BASE64}{{32,}}"),
    ("API key", "nfp_ nfc_ nfo_ nfu_ rnd_ vcp_ pnu_ pnb_ ico- p8e- rdme_ ATBB BBDC- lip_", rf"{_ALPHANUMERIC}{{20,}}"),
    ("API key", "AVNS_ sm_aat_ sm_pat_ sm_sat_ glsa_", rf"{_BASE64_URL}{{16,}}"),
    ("API key", "da2-", r"[a-z0-9]{26}\b"),
    ("API key", "akab-", r"[a-z0-9]{16}-[a-z0-9]{16}\b"),
    ("API key", "pk_", rf"\d{{5,10}}_{_UPPERCASE}{{32}}\b"),
    ("API key", "npg_", rf"{_ALPHANUMERIC}{{12,}}"),
    ("API key", "AQVN YC", rf"{_BASE64_URL}{{35,38}}(?![\w+/=-])"),
    ("API key", "t1.", r"[\w=-]{8,400}\.[\w=-]{80,}"),
    ("API key", "4b1d", rf"(?=[0-9a-f]{{0,37}}[g-zA-Z]){_ALPHANUMERIC}{{38}}\b"),
    ("API key", "AstraCS:", r"\w{20,40}:\w{32,}"),
    ("API key", "API-", rf"{_UPPERCASE}{{25,}}\b"),
    ("API key", "pat. sat.", r"[\w-]{22}\.\w{24}\.\w{20,}"),
    ("API key", "sc_ ext_ scauth_ authress_", rf"\w{{5,30}}\.\w{{4,6}}\.acc[_-][\w-]{{10,32}}\.{_BASE64}{{30,}}"),
    # Secret managers and encryption tools.
    ("Vault token", "hvs. hvb. hvr.", rf"{_BASE64_URL}{{24,}}"),
    ("Vault token", "s.", rf"(?=[A-Za-z]{{0,23}}\d){_ALPHANUMERIC}{{24}}\b"),
    ("API key", "dp.pt. dp.st. dp.ct. dp.sa. dp.scim. dp.audit.", rf"(?:[\w-]{{1,35}}\.)?{_ALPHANUMERIC}{{40,}}"),
    ("API key", "A3-", r"[A-Z0-9]{6}-[A-Z0-9-]{28,30}\b"),
    ("private key", "AGE-SECRET-KEY-1 nsec1 xprv", rf"{_ALPHANUMERIC}{{50,}}"),
    # Monitoring and developer tools.
    (
        "API key",
        "NRAK- NRII- NRJS- NRAA- NRIQ- NRBR- PMAK- PMAT- figd_ CFPAT- fio-u- xkeysib- xsmtpsib-",
        r"[\w=-]{19,}",
    ),
    ("API key", "lin_api_ lin_oauth_ ntn_ sntryu_ sntrya_ squ_ sqp_ sqa_ phx_ mlsn.", rf"{_ALPHANUMERIC}{{36,}}"),
    ("API key", "dt0", r"[a-z]\d\d\.\w{8,24}\.\w{60,}"),
    ("API key", "pat", rf"{_ALPHANUMERIC}{{14}}\.{_HEX}{{64}}"),
    ("API key", "re_", rf"{_ALPHANUMERIC}{{8}}_{_ALPHANUMERIC}{{24}}\b"),
    ("API key", "sl. sl.u.", r"[\w=-]{75,}"),
    ("API key", "pk. sk. tk.", r"[\w-]{50,400}\.[\w-]{20,}"),
    # Commerce and social networks.
    ("API key", "shpat_ shpca_ shppa_ shpss_ shippo_live_ shippo_test_ EZAK EZTK", rf"{_ALPHANUMERIC}{{30,}}"),
    ("API key", "sq0atp- sq0csp- sq0rsp- sq0csb- duffel_live_ duffel_test_ APP_USR-", r"[\w=-]{22,}"),
    ("API key", "FLWSECK- FLWSECK_TEST- FLWPUBK_TEST-", rf"{_BASE64_URL}{{12,}}"),
    ("API key", "live_ test_ live_pub_ test_pub_", rf"(?:{_HEX}{{35}}|{_HEX}{{31}})\b"),
    ("API key", "EAAA", rf"{_BASE64_URL}{{22,}}+(?![+/=])"),
    ("API key", "EAA IGQV IGAA", rf"{_BASE64_URL}{{80,}}+(?![+/=])"),
    ("API key", "AAAAAAAAAAAAAAAAAAAAA", r"A?[B-Za-z0-9%][A-Za-z0-9%]{70,130}+(?![\w+/=])"),
    ("API key", "Atza| Atzr|", rf"{_BASE64_URL}{{40,}}"),
    ("API key", "access_token$production$ access_token$sandbox$", r"\w{16}\$\w{32}"),
    # A JWT in plain and in base64 form.
    (
        "JWT",
        "eyJ eyAi ewog",
        r"(?<![-_]eyJ)[\w-]{8,2000}+={0,2}\.(?:[\w-]{8,}+={0,2}|(?=\.))\.[\w-]*+" + _DOTTED_SUFFIX,
    ),
    ("JWT", "ZXlK", rf"{_BASE64}{{48,}}"),
    ("API key", "v2.local. v3.local. v4.local. v2.public. v4.public. k4.local. k4.secret.", r"[\w-]{40,}"),
    # Intercom: the base64 encoding of `tok:`.
    ("API key", "dG9rO", rf"[g-v]{_BASE64}{{40,}}"),
    ("API key", "TlRMTVNTUAA", rf"{_BASE64}{{20,}}"),
    # The bodies of PKCS #1, PKCS #8, Ed25519, EC and OpenSSH private keys without a PEM header.
    ("private key", "MII", rf"[\w+/]{{3}}IBA(?:AK|DAN){_KEY_DATA}"),
    ("private key", "MC4CAQAwBQYDK2V MHcCAQEEI MIGHAgEAMBMG b3BlbnNzaC1rZXktdjE", _KEY_DATA),
    # The base64 encodings of the PEM headers of RSA, PKCS #8, EC and OpenSSH private keys.
    (
        "private key",
        "LS0tLS1CRUdJTi",
        rf"B(?:SU0EgUFJJ|QUklWQVRF|FQyBQUklW|PUEVOU1NI|FTkNSWVBU){_BASE64}{{20,}}",
    ),
)

# Each row is a credential kind, a substring of the token, and the pattern of the whole token.
UNPREFIXED_FORMATS = (
    ("Azure key", "Q~", r"[\w~.-]{3}\dQ~[\w~.-]{30,33}[\w~-]"),
    ("Azure key", "JQQJ9", rf"{_ALPHANUMERIC}{{32,52}}JQQJ9{_ALPHANUMERIC}{{16,}}=*"),
    ("Azure key", "==", r"[A-Za-z0-9+/]{76}(?:\+ASt|ACDb|\+ABa|APIM|\+AMC)[A-Za-z0-9+/]{6}=="),
    ("Azure key", "AzFu", r"[\w-]{44}AzFu[\w-]{6}=="),
    ("Google key", ":APA91b", r"[\w-]{11,22}:APA91b[\w-]{100,}"),
    ("Terraform token", ".atlasv1.", r"[\w-]{14}\.atlasv1\.[\w=-]{50,}"),
    ("Telegram token", ":A", r"(?:bot)?(?P<secret>\d{5,16}:A[\w-]{32,})"),
    ("Telegram token", ":", r"\d{8,10}:(?=[a-z0-9_-]{0,34}[A-Z])[\w-]{35}(?![\w-])"),
    ("Discord token", ".", r"[MNO][\w-]{22,27}\.[\w-]{6,7}\.[\w-]{27,}"),
    ("API key", "|", r"\d{15,16}\|[\w-]{27,}"),
    ("API key", "_mmk", r"\w{6}_\w{29}_mmk"),
    ("API key", "NRAL", r"[a-z0-9]{32}\w{4}NRAL"),
    ("API key", "AAAAAAAAAA", r"[\w-]{11}AAAAAAAAAA[B-Za-z0-9_-][\w=-]{42}(?![\w+/=-])"),
    ("API key", "::", r"K10[0-9a-f]{64}::\w{1,20}:\w{16,}"),
    # Asana and Okta.
    ("API key", ":", r"[12]/\d{13,19}(?:/\d{13,19})?:[0-9a-f]{32}\b"),
    ("API key", "00", r"(?<![/.+_-])00(?=[\w-]{0,39}[A-Z])(?=[\w-]{0,39}[a-z])[\w-]{40}(?![\w/+=-]|\.\w)"),
    # Mailchimp, Mailgun and Zhipu.
    ("API key", "-", r"[0-9a-z]{32}-(?:us\d{1,2}|[0-9a-f]{8}-[0-9a-f]{8})\b"),
    ("API key", ".", r"[0-9a-f]{32}\.(?=[a-z0-9]{0,15}[A-Z])[A-Za-z0-9]{16}\b"),
)

# The part of a webhook URL that precedes its secret path.
WEBHOOK_PREFIXES = (
    "hooks.slack.com/services/",
    "hooks.slack.com/workflows/",
    "hooks.slack.com/triggers/",
    "discord.com/api/webhooks/",
    "discordapp.com/api/webhooks/",
    "webhook.office.com/webhookb2/",
    "outlook.office.com/webhook/",
    "hooks.zapier.com/hooks/catch/",
    "api.netlify.com/build_hooks/",
    "/bot/v2/hook/",
)
