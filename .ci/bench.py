"""Times whole processes, and prints Markdown tables. Run it through .ci/bench."""

import contextlib
import gzip
import itertools
import json
import math
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.error
import urllib.parse
import urllib.request
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

BOARDWRIGHT = str(Path(sys.argv[1]).resolve())
BEFORE = os.environ.get("BEFORE")
ROOT = Path(__file__).resolve().parent.parent
BOARDS = [game + kind for game in ("star", "swedish") for kind in ("", "-peg", "-jiffy")]


@dataclass(order=True)
class Cost:
    milliseconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.milliseconds:,.0f} ms | {self.megabytes:.0f} MB"


def measure(words: str, runs: int = 11, status: int = 0, program: str = BOARDWRIGHT) -> Cost:
    """The median time of `runs` runs, after one that warms the caches and gives peak memory."""
    command = [program, *words.split()]
    first = subprocess.run(["time", "-f", "%M", *command], capture_output=True, check=False)
    if first.returncode != status:
        sys.exit(f"{words}: exit status {first.returncode}\n{first.stderr.decode()}")
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
        times.append(1000 * (time.perf_counter() - start))
    return Cost(statistics.median(times), int(first.stderr.split()[-1]) / 1024)


def table(title: str, *columns: str) -> None:
    print(f"\n## {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def pages(pdf: str) -> int:
    return len(re.findall(rb"/Type\s*/Page\b", Path(pdf).read_bytes()))


def random_designs(seed: int) -> Iterator[dict[str, str]]:
    """Settings drawn from tests/samples.toml. Each also names the built-in that it extends."""
    samples = tomllib.loads((ROOT / "tests/samples.toml").read_text())
    chance = random.Random(seed)
    listed = subprocess.check_output([BOARDWRIGHT, "list"], text=True)
    boards = re.findall(r"(?m)^  (\S+) ", listed.split("Sheets")[0])
    while True:
        design = {"extends": chance.choice(boards)}
        for key, values in samples["values"].items():
            if key != "font" and chance.random() < samples["chances"].get(key, 0.04):
                design[key] = chance.choice(values)
        yield design


def board_file(design: dict[str, str]) -> str:
    lines = [f"{key} = {json.dumps(value)}" for key, value in design.items() if key != "track"]
    return "\n".join(lines + (["[track]", design["track"]] if "track" in design else [])) + "\n"


def timed_make(design: dict[str, str]) -> tuple[Cost, bool]:
    Path("random.toml").write_text(board_file(design))
    shutil.rmtree("random", ignore_errors=True)
    command = ["time", "-f", "%M", BOARDWRIGHT, "make", "random.toml", "-o", "random"]
    start = time.perf_counter()
    run = subprocess.run(command, capture_output=True, check=False)
    milliseconds = 1000 * (time.perf_counter() - start)
    return Cost(milliseconds, int(run.stderr.split()[-1]) / 1024), run.returncode == 0


def timed_preview(home: str, design: dict[str, str]) -> float:
    query = {("board" if key == "extends" else key): value for key, value in design.items()}
    request = urllib.request.Request(f"{home}api/preview?{urllib.parse.urlencode(query)}")
    start = time.perf_counter()
    with contextlib.suppress(urllib.error.HTTPError), urllib.request.urlopen(request) as reply:
        reply.read()
    return 1000 * (time.perf_counter() - start)


def designs() -> None:
    """Set SEED for other designs, and WORST to list that many of the slowest."""
    # Most draws contradict themselves and are refused at once, which would flatter the median.
    wanted = {True: 200, False: 100}
    drawn, costs = [], []
    for design in random_designs(int(os.environ.get("SEED", "1"))):
        cost, is_made = timed_make(design)
        if wanted[is_made]:
            wanted[is_made] -= 1
            drawn.append(design)
            costs.append(cost)
        if not any(wanted.values()):
            break
    serve = [BOARDWRIGHT, "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        home = server.stdout.readline().split()[-1] if server.stdout else ""
        try:
            previews = [timed_preview(home, design) for design in drawn]
        finally:
            server.terminate()
    table("300 random designs, 100 of them refused", "by", "median", "worst", "its design")
    for name, times in [("`make`", [cost.milliseconds for cost in costs]), ("preview", previews)]:
        slowest = sorted(range(len(drawn)), key=times.__getitem__, reverse=True)
        for index in slowest[: int(os.environ.get("WORST", "1"))]:
            words = " ".join(f"{key}={value}" for key, value in drawn[index].items())
            median = statistics.median(times)
            print(f"| {name} | {median:.0f} ms | {times[index]:,.0f} ms | `{words}` |")
    slow = sum(cost.milliseconds > 500 for cost in costs)
    most = max(cost.megabytes for cost in costs)
    print(f"\n`make` took over half a second on {slow} of them, and at most {most:.0f} MB.")


def commands() -> None:
    table("Commands", "command", "time", "memory")
    checks = ["check star", "check swedish", "check output/star-drill.pdf"]
    others = [
        "star-jiffy --pages 9",
        "star-peg --machine glowforge --box --finish bare -o laser",
        "star-peg --method printer --box -o printer",
    ]
    for words in [f"make {board}" for board in [*BOARDS, *others]] + checks:
        print(f"| `{words}` | {measure(words)} |")


def job_figures(program: str, words: str, pitch: float) -> str:
    """The front's minutes by the program's own estimate, and the pitches from hole to hole."""
    shutil.rmtree("job", ignore_errors=True)
    command = [program, "make", *words.split(), "--sheet", "engrave,cut", "--format", "gcode"]
    subprocess.run([*command, "-o", "job"], capture_output=True, check=True)
    minutes = {}
    for path in Path("job").glob("*.gcode"):
        for hours, rest in re.findall(r"run time: about (?:(\d+) h )?(\d+)", path.read_text()):
            minutes[path.stem] = 0 if "-back-" in path.name else 60 * int(hours or 0) + int(rest)
    board = words.split()[0]
    holes = re.findall(
        r"\(hole: .*\)\nG0 X(\S+) Y(\S+)", Path(f"job/{board}-cut.gcode").read_text()
    )
    stops = [(float(x), float(y)) for x, y in holes]
    travel = sum(itertools.starmap(math.dist, itertools.pairwise(stops))) / pitch
    engraving = minutes.pop(f"{board}-engrave")
    return f"{engraving} min | {sum(minutes.values())} min | {travel:.1f}"


def jobs() -> None:
    """Set BEFORE to another build's path, to have its figures beside these."""
    programs = {"": BOARDWRIGHT} | ({", before": BEFORE} if BEFORE else {})
    table("Router jobs", "job", "engraving", "cutting", "travel, in pitches")
    bowls = "star --material wood --shape round --size 14in --bit core-box --hole 3/4in"
    for name, words, pitch in [
        ("`star`", "star", 25.4),
        ("`star-peg`", "star-peg", 12.7),
        ("bowls, 1/4 in ball", f"{bowls} --back swedish --tool 1/4in", 22.225),
        ("bowls, 3/4 in ball", f"{bowls} --back swedish", 22.225),
    ]:
        for when, program in programs.items():
            print(f"| {name}{when} | {job_figures(program, words, pitch)} |")


def page() -> None:
    table("The designer", "page", "board", "first preview", "the next")
    serve = [BOARDWRIGHT, "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        served = server.stdout.readline().split()[-1] if server.stdout else ""
        homes = {"one file": (ROOT / "target/site/index.html").as_uri(), "`serve`": served}
        try:
            for (name, home), board in itertools.product(homes.items(), ("star-jiffy", "star")):
                timing = ["node", str(ROOT / "tests/browser/timing.js"), f"{home}?board={board}"]
                times = subprocess.check_output(timing, text=True).strip()
                print(f"| {name} | `{board}` | {times} |")
        finally:
            server.terminate()


def games() -> None:
    table("Test games, on one core", "game", "players", "10,000 games", "games a second")
    os.environ["RAYON_NUM_THREADS"] = "1"
    for game, players in [("star", 2), ("star", 6), ("swedish", 2), ("swedish", 4)]:
        seconds = measure(f"check {game} --players {players} --games 10000", 3).milliseconds / 1000
        print(f"| {game} | {players} | {seconds:.2f} s | {round(10000 / seconds, -2):,.0f} |")
    del os.environ["RAYON_NUM_THREADS"]


def board_among_circles(count: int, sizes: int) -> bytes:
    places = ((n * 7.31 % 400, n * 0.0137 % 14, 0.3 + n % sizes / 9) for n in range(count))
    circles = "".join(f"<circle cx='{x:.2f}' cy='{y:.2f}' r='{r:.2f}'/>" for x, y, r in places)
    return Path("output/star-paint.svg").read_text().replace("</svg>", circles + "</svg>").encode()


def growth() -> None:
    table("Ten times the work", "job", "small", "large", "ratio of times")
    costs = []
    for count in (9_000, 90_000):
        Path("busy.svg").write_bytes(board_among_circles(count, 1))
        costs.append((f"{count:,} shapes", measure("check busy.svg --games 0", 3)))
    rows = {"check an SVG": costs, "make a PDF": [], "check a PDF": []}
    for inches in (31, 116):
        cost = measure(f"make star-jiffy --size {inches}in --sheet play --format pdf -o big", 3)
        size = f"{pages('big/star-jiffy-play.pdf')} pages"
        rows["make a PDF"].append((size, cost))
        rows["check a PDF"].append((size, measure("check big/star-jiffy-play.pdf --games 0", 3)))
    for job, (small, large) in rows.items():
        cells = [f"{size}: {cost.milliseconds:,.0f} ms" for size, cost in (small, large)]
        ratio = large[1].milliseconds / small[1].milliseconds
        print(f"| {job} | {cells[0]} | {cells[1]} | {ratio:.1f} |")


def svg_of(body: str) -> bytes:
    return f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{body}</svg>".encode()


def stream_of(packed: bytes, keys: bytes = b"") -> bytes:
    head = b"<<%b/Filter/FlateDecode/Length %d>>" % (keys, len(packed))
    return head + b"\nstream\n" + packed + b"\nendstream"


def pdf_of(chunk: bytes, repeats: int = 1, extra: tuple[bytes, ...] = ()) -> bytes:
    """One page that draws `chunk` again and again, with `extra` objects that nothing uses."""
    packer = zlib.compressobj()
    stream = b"".join(packer.compress(chunk) for _ in range(repeats)) + packer.flush()
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count 1/Kids[3 0 R]>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R>>",
        stream_of(stream),
        *extra,
    ]
    size = len(objects) + 1
    pdf, index = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % size
    for number, body in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(pdf)
        pdf += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (size, len(pdf))
    return pdf + index + trailer


def array_of(count: int) -> bytes:
    return b"[" + b"0 " * count + b"]"


def board_under_lines(count: int) -> bytes:
    path = f"<path fill='none' stroke='red' d='M30 40{'L370 350 30 40' * (count // 2)}'/></svg>"
    return Path("output/star-paint.svg").read_text().replace("</svg>", path).encode()


def large_files() -> list[tuple[str, str, bytes, int]]:
    """Each with its name, its extension, and the exit status that it should get."""
    table_keys = b"/Type/ObjStm/N 1/First 5"
    tables = tuple(
        stream_of(zlib.compress(b"%d 0 " % number + array_of(1_000_000)), table_keys)
        for number in range(50, 90)
    )
    line = b"0\nLINE\n10\n0\n20\n0\n11\n90\n21\n80\n"
    dxf = b"0\nSECTION\n2\nENTITIES\n" + line * 290_000 + b"0\nENDSEC\n0\nEOF\n"
    zigzag = b"0 0 m " + b"90 80 l 0 0 l " * 450_000 + b"S"
    return [
        ("a PDF that is one 14 MB array", "pdf", pdf_of(b"", extra=(array_of(7_000_000),)), 2),
        ("a PDF with 80 MB of arrays in compressed tables", "pdf", pdf_of(b"", extra=tables), 2),
        ("a PDF page that is one 22 MB array", "pdf", pdf_of(array_of(11_000_000) + b" TJ"), 1),
        ("an SVG path of 900,000 long lines", "svg", board_under_lines(900_000), 2),
        ("a PDF path of 900,000 long lines", "pdf", pdf_of(zigzag), 2),
        ("a DXF of 290,000 long lines", "dxf", dxf, 2),
        ("an `.svgz` that inflates to 2 GB", "svgz", gzip.compress(b" " * 2**20) * 2048, 2),
        ("a board under 49,000 long lines", "svg", board_under_lines(49_000), 1),
        ("a board among 9,000 circles of five sizes", "svg", board_among_circles(9_000, 5), 0),
    ]


def large() -> None:
    table("Large files", "input", "outcome", "time", "memory")
    for name, extension, contents, status in large_files():
        Path(f"large.{extension}").write_bytes(contents)
        cost = measure(f"check large.{extension} --games 0", 3, status)
        print(f"| {name} | {'refused' if status == 2 else 'read'} | {cost} |")


def refusals() -> None:
    table("Refusals", "input", "time", "memory")
    for flags in ["--size 1000000in", "--size nan", "--margin 20in", "--size 120in --paper 5x6in"]:
        print(f"| `make star {flags}` | {measure(f'make star {flags}', 3, 2)} |")
    doubling = "".join(
        f"<g id='g{n + 1}'>" + f"<use href='#g{n}'/>" * 2 + "</g>" for n in range(40)
    )
    files = [
        ("an SVG whose `<use>` doubles 40 times", "svg", svg_of(f"<g id='g0'/>{doubling}")),
        ("an SVG of a million circles", "svg", svg_of("<circle r='1'/>" * 1_000_000)),
        ("an SVG path of 7 million lines", "svg", svg_of(f"<path d='M0 0{'h1v1' * 3_500_000}'/>")),
        ("a PDF stream that inflates to 2 GB", "pdf", pdf_of(b" " * 2**20, 2048)),
        ("a PDF of a million strokes", "pdf", pdf_of(b"0 0 m 9 9 l S\n" * 1000, 1000)),
    ]
    for name, extension, contents in files:
        Path(f"bad.{extension}").write_bytes(contents)
        print(f"| {name} | {measure(f'check bad.{extension}', 3, 2)} |")


def run_survey(name: str, **settings: str) -> subprocess.CompletedProcess[str]:
    """Runs the test that checks or traces simulated photos. It is set by environment variables."""
    test = f"cargo test --locked --release --test suite -- --ignored --nocapture {name}"
    environment = os.environ | settings
    return subprocess.run(
        test.split(), cwd=ROOT, env=environment, capture_output=True, text=True, check=False
    )


def beside_opencv() -> None:
    # These scenes are sound, and are neither cropped nor shrunk.
    for seed in ("0", "25", "30", "35"):
        folder = str(Path("photos").resolve())
        taken = run_survey("photos::survey", FIRST=seed, SCENES="1", MEGAPIXELS="12", KEEP=folder)
    photos = sorted(Path("photos").glob("*-sound.jpg"))
    if not photos:
        sys.exit(f"the camera took no photos\n{taken.stderr}")
    columns = ["Boardwright", "memory", "OpenCV", "memory", "OpenCV, once started", "circles"]
    table("A 12 MP photo, beside HoughCircles", "simulated photo", *columns, "ratios of times")
    shutil.copy(ROOT / ".ci/hough.py", ".")
    for photo in photos:
        ours = measure(f"check {photo} --games 0", 5)
        theirs = measure(f"hough.py {photo}", 5, program=sys.executable)
        runs = [subprocess.check_output([sys.executable, "hough.py", photo]) for _ in range(5)]
        inside = statistics.median(float(run.split()[1]) for run in runs)
        found = f"{inside:,.0f} ms | {int(runs[0].split()[0])}"
        ratios = f"{ours.milliseconds / theirs.milliseconds:.2f}, {ours.milliseconds / inside:.2f}"
        print(f"| {photo.stem} | {ours} | {theirs} | {found} | {ratios} |")


def survey() -> None:
    print("\n## Simulated photos\n")
    # One scene in seven is spoiled on purpose, which leaves over 200 fair ones.
    # The method was tuned on the scenes below 4000, so those would flatter it.
    print_survey(run_survey("photos::survey", SCENES="240", FIRST="4000", MEGAPIXELS="4"))


def tracing() -> None:
    table("Tracing a 12 MP photo", "simulated photo", "time", "memory")
    folder = str(Path("boards").resolve())
    run_survey("tracing_survey", FIRST="0", SCENES="3", MEGAPIXELS="12", KEEP=folder)
    for photo in sorted(Path("boards").glob("*.jpg")):
        print(f"| {photo.stem} | {measure(f'trace {photo}', 3)} |")
    print()
    # The method was tuned on the scenes below 600.
    print_survey(run_survey("tracing_survey", SCENES="200", FIRST="600"))


def print_survey(run: subprocess.CompletedProcess[str]) -> None:

    for table_or_list in ("|", "- "):
        lines = [line for line in run.stdout.splitlines() if line.startswith(table_or_list)]
        print(*lines, sep="\n", end="\n\n")
    if run.returncode != 0:
        sys.exit(f"the survey missed a goal\n{run.stderr}")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    drawings = (commands, designs, jobs, page, games, growth, refusals, large)
    for section in (*drawings, beside_opencv, survey, tracing):
        if section.__name__ in sys.argv[2:] or not sys.argv[2:]:
            section()
