"""Recognize the names of files and directories, and convert them to globs."""

import re

from mindsave_git.capture.compiler.known_packages import PACKAGES_BY_DISPLAY_NAME

TEST_GLOBS = (
    "**/tests/ **/test/ **/__tests__/ **/spec/ **/e2e/ *.test.* *.spec.* *_test.* **/test_*.py **/conftest.py".split()
)
# These words describe a directory and do not name it.
RELATIVE_DIRECTORY_WORDS = (
    "root home project repo working current parent top-level same this that any other the".split()
)

_EXTENSIONS = frozenset(
    """js jsx mjs cjs ts tsx vue svelte py pyi pyc ipynb go rs java kt kts cs csproj sln c h cc cpp hpp rb
    php swift dart sh bat ps1 sql md mdx rst txt json jsonc jsonl yaml yml toml ini cfg conf xml html css
    scss less csv tsv parquet lock log env pem key p12 jks keystore db sqlite sqlite3 proto graphql prisma
    tf tfvars tfstate snap png jpg jpeg gif svg pdf zip gz jar exe dll so bin pt pth ckpt onnx safetensors
    pkl mod sum gradle properties plist pbxproj xcodeproj po mo arb nix bak tmp orig map wasm mp4 xlsx docx
    meta unity prefab tscn local example lockb dat styl sass pcss astro lua zig ex exs erl hs scala clj cljs
    groovy jl mm cxx hxx mts cts pyx psm1 zsh cmd cmake mk bzl hcl bicep gql avsc thrift xsd xaml razor cshtml erb haml
    hbs ejs njk twig jinja j2 tpl tmpl tex bib adoc srt vtt pot xlf xliff resx strings xcstrings storyboard xib
    xcconfig xcworkspace entitlements mobileprovision p8 pfx crt cer gpg ovpn npy npz h5 hdf5 gguf tflite joblib
    ndjson geojson avro duckdb mdb rdb xls pptx odt webp ico bmp tiff psd ttf otf woff woff2 mp3 wav ogg flac mov mkv
    webm avi glb gltf fbx blend stl uasset umap uproject tres gd glsl hlsl wgsl rom sav iso elf apk aab ipa dmg
    msi deb rpm whl tgz tar 7z rar dylib har pcap golden sqlx props targets ino ioc
    kicad_pcb kicad_sch drawio
    resolved""".split()
)
_EXTENSION_QUALIFIERS = "d pb gen g min test spec generated freezed module".split()
_DIRECTORY_NAMES = frozenset(
    """src lib app apps packages docs doc test tests dist build out target bin obj public static assets
    scripts config configs data db gen generated vendor internal pkg cmd api web ui components migrations
    legacy third_party tmp logs frontend backend server client infra deploy prisma supabase crates ios
    android tools examples proto core uploads fixtures testdata coverage backups locales""".split()
)
_GLOBS_BY_NAME = {
    "readme": "README*",
    "readmes": "README*",
    "changelog": "CHANGELOG*",
    "license": "LICENSE*",
    "makefile": "Makefile",
    "dockerfile": "Dockerfile*",
    "dockerfiles": "Dockerfile*",
    "gemfile": "Gemfile",
    "pipfile": "Pipfile",
    "jenkinsfile": "Jenkinsfile",
    "codeowners": "CODEOWNERS",
    "tsconfig": "tsconfig*.json",
    "gitignore": ".gitignore",
    "node_modules": "node_modules",
    "__pycache__": "__pycache__",
    "third_party": "third_party",
    "dist": "dist",
    "vendor": "vendor",
    "venv": "venv",
    "procfile": "Procfile",
    "podfile": "Podfile",
    "justfile": "justfile",
    "caddyfile": "Caddyfile",
    "vagrantfile": "Vagrantfile",
    "rakefile": "Rakefile",
    "pyproject": "pyproject.toml",
    "editorconfig": ".editorconfig",
    "xcodeproj": "*.xcodeproj",
    "xcworkspace": "*.xcworkspace",
    "pbxproj": "*.pbxproj",
    "ds_store": ".DS_Store",
    # SQLite appends these suffixes to the name of a database.
    "-wal": "*-wal",
    "-shm": "*-shm",
}
_PROJECT_NAMES = frozenset(
    "node next nuxt vue three moment chart day express react d3 alpine nest ember p5 pixi".split()
)


def is_path_name(text: str) -> bool:
    """Return whether `text` has the form of a path even without backticks."""
    if text.lower() in _GLOBS_BY_NAME:
        return True
    if (
        text.lower() in PACKAGES_BY_DISPLAY_NAME
        or not re.fullmatch(r"[\w.*/~{},\[\]<>$+-]+", text)
        or not text.strip("./*")
    ):
        return False
    stem, dot, extension = text.rpartition("/")[2].rpartition(".")
    if dot and (extension in _EXTENSIONS or extension[:1] in ("*", "{")):
        return extension != "js" or stem.lower() not in _PROJECT_NAMES
    if extension == "config" and stem.lower() in ("nuget", "web", "packages"):
        return True
    if "/" in text:
        return (
            text.endswith(("/", "*"))
            or text[0] in "./~"
            or text.count("/") > 1
            or text.split("/")[0] in _DIRECTORY_NAMES
        )
    return text.startswith(".") and text != ".NET"


def convert_to_glob(name: str) -> str:
    """Return the glob of a `path` check for the file, directory or extension `name`."""
    if name.lower() in _GLOBS_BY_NAME:
        return _GLOBS_BY_NAME[name.lower()]
    glob = re.sub(r"<[^>]*>|\{\w+\}|\bxxx\b", "*", name).removeprefix("./").removesuffix("...")
    if _is_extension(glob):
        return f"*{glob}"
    if "/" in glob.rstrip("/") and glob[0] not in "/~*":
        # The instruction can name the path relative to a subproject.
        return f"**/{glob}"
    return glob


def _is_extension(name: str) -> bool:
    """Return whether `name` is an extension such as `.pb.go`, and not a dotfile such as `.env`."""
    prefix, *parts = name.split(".")
    if prefix or not parts or parts[0] in ("env", "local"):
        return False
    return all(part in _EXTENSIONS or part in _EXTENSION_QUALIFIERS for part in parts)


def is_compound_adjective(word: str) -> bool:
    """Return whether `word`, such as `on-disk` or `user-owned`, describes a directory and does not name it."""
    pattern = (
        r"(?:on|in|off|per|non|pre|cross|multi|read|long|short)-\w+|\w+-(?:\w+ed|level|only|specific|side|facing|wide)"
    )
    return bool(re.fullmatch(pattern, word))


def is_directory_name(word: str) -> bool:
    return word in _DIRECTORY_NAMES
