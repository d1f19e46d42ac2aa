"""Folds the page's files and the library into one HTML file. Run it through .ci/site."""

import base64
import gzip
import hashlib
import html
import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "src/web/assets"
MOST_BYTES_COMPRESSED = 4_700_000


def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def in_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def import_map() -> str:
    """A module in a data address has no folder, so its imports go by bare names."""
    imports = {}
    for path in sorted(set(ASSETS.glob("*.js")) - {ASSETS / "worker.js"}):
        script = re.sub(r'^(import .*)"\./', r'\1"', asset(path.name), flags=re.MULTILINE)
        imports[path.name] = (
            f"data:text/javascript;charset=utf-8;base64,{in_base64(script.encode())}"
        )
    return json.dumps({"imports": imports})


def allowing(text: str) -> str:
    return f"'sha256-{in_base64(hashlib.sha256(text.encode()).digest())}'"


def replaced(page: str, old: str, new: str) -> str:
    if page.count(old) != 1:
        sys.exit(f"index.html should hold {old} once")
    return page.replace(old, new)


def notices() -> str:
    """The file has no other address to link to, so the text unfolds in place."""
    text = html.escape((ROOT / "LICENSE-THIRD-PARTY").read_text(encoding="utf-8"), quote=False)
    return f"<details><summary>Licences</summary><pre>{text}</pre></details>"


def one_page(library: bytes) -> str:
    style, modules, start = asset("style.css"), import_map(), 'import "main.js";'
    # The policy names no host, so the browser itself keeps the page off the network.
    policy = (
        f"default-src 'none'; style-src {allowing(style)}; img-src blob: data:; "
        f"script-src {allowing(modules)} {allowing(start)} data: 'wasm-unsafe-eval'; "
        "worker-src blob:;  base-uri 'none'; form-action 'none'"
    )
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}"><style>{style}</style>'
    scripts = f'<script type="importmap">{modules}</script><script type="module">{start}</script>'
    packed = in_base64(gzip.compress(library, mtime=0))
    data = (
        f'<script id="worker" type="text/plain">{asset("worker.js")}</script>'
        f'<script id="library" type="text/plain">{packed}</script>'
    )
    page = replaced(asset("index.html"), '<link rel="stylesheet" href="/style.css">', head)
    page = replaced(page, '<script type="module" src="/main.js"></script>', scripts)
    page = replaced(page, '<a href="/licences.txt" target="_blank">Licences</a>', notices())
    return replaced(page, "</body>", f"{data}</body>")


def main(library: Path, output: Path) -> None:
    page = one_page(library.read_bytes()).encode()
    compressed = len(gzip.compress(page))
    if compressed > MOST_BYTES_COMPRESSED:
        sys.exit(f"the page is {compressed:,} bytes compressed, over {MOST_BYTES_COMPRESSED:,}")
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(page)
    print(f"{output}: {len(page) / 1e6:.2f} MB, or {compressed / 1e6:.2f} MB compressed")


main(Path(sys.argv[1]), Path(sys.argv[2]))
