import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { PHONE, SMALL_PHONE, button, desk, downloaded, home, made, onPage, program, says, shoot, textFile } from "./harness.js";

const FONT = resolve("src/font/Lato-Bold.ttf");

async function load(page, file) {
  await page.locator("main").waitFor();
  await page.getByLabel("Load design").setInputFiles(file);
}

onPage("choose: a newcomer has a PDF in three clicks", "", async (page) => {
  await says(page, "#page-count", "6 pages");
  await page.locator(".pieces label:last-child img[src]").waitFor();
  await shoot(page, "designer");
  if (process.env.REFRESH) await page.screenshot({ path: "docs/designer.png" });
  await page.locator("#choose").getByText("Swedish Checkers", { exact: true }).click();
  await page.getByText("Golf tees").click();
  const { name, bytes } = await downloaded(page, page.locator("#download-main"));
  assert.equal(name, "swedish-peg-drill.pdf");
  assert.ok(bytes.equals(made(name, "swedish-peg")));
});

onPage("shape: chosen by picture, and shown as the finished board", "?board=star", async (page) => {
  await says(page, "#summary", "16 in square");
  await page.getByText("Hexagon", { exact: true }).click();
  await says(page, "#summary", "14 in hexagon");
  await page.getByText("Round", { exact: true }).click();
  await page.getByLabel("Inscription", { exact: true }).fill("For Åsa, Christmas 2026");
  await page.getByLabel("Inscription", { exact: true }).blur();
  const { name, bytes } = await downloaded(page, page.locator("#download-main"));
  assert.ok(bytes.equals(made(name, "star", "--shape", "round", "--inscription", "For Åsa, Christmas 2026")));
  await page.locator('#sheet-tabs [aria-pressed="true"]').filter({ hasText: "Finished board" }).waitFor();
  await shoot(page, "round");
});

onPage("adjust: the preview follows, and a refusal sits by its field", "?board=star", async (page) => {
  await says(page, "#page-count", "4 pages, Letter");
  assert.ok(await page.locator("#section").isVisible());
  const size = page.getByLabel("Board size");
  await size.fill("24in");
  await says(page, "#summary", "24 in square");
  await says(page, "#page-count", "9 pages");
  const lastGood = await page.locator("#sheet").getAttribute("src");

  await size.fill("9in");
  await says(page, "[role=alert]", /marbles touch/);
  assert.match(await page.locator(`#${await size.getAttribute("aria-describedby")}`).innerText(), /marbles touch/);
  assert.equal(await page.locator("#sheet").getAttribute("src"), lastGood);
  await shoot(page, "refusal", true);
  await page.getByRole("button", { name: /Set “Piece size” to 3\/8 in/ }).click();
  await says(page, "#summary", "3/8 in marbles");
  assert.equal(await page.getByLabel("Piece size").inputValue(), "3/8in");
  assert.equal(await page.locator(":focus").getAttribute("name"), "size");
  await size.fill("14-1/2in");
  await says(page, "#summary", "14 1/2 in square");

  await page.getByLabel("Piece size").fill("3/4in");
  await says(page, ".warning", "no room for fingers");
  await page.getByLabel("Material").selectOption("plywood");
  await page.getByLabel("Printer paper").selectOption("a4");
  await says(page, "#summary", "6.35 mm plywood");
});

onPage("download: files, saved designs, reload and back", "?board=star", async (page) => {
  const title = "<img src=x onerror=alert(1)> Åsa";
  await page.getByLabel("Title").fill(title);
  await page.getByLabel("Material").selectOption("wood");
  await page.getByLabel("Red", { exact: true }).fill("#800000");
  await page.waitForURL(/800000/);
  await page.reload();
  await says(page, "#summary", "3/4 in wood");
  assert.equal(await page.getByLabel("Title").inputValue(), title);

  const saved = await downloaded(page, button(page, "Save design"));
  writeFileSync(join(desk, "ours.toml"), saved.bytes);
  await page.getByText("Every sheet and format").click();
  assert.ok((await downloaded(page, button(page, "paint as SVG"))).bytes.equals(made("ours-paint.svg", "ours.toml")));
  const kit = await downloaded(page, button(page, "Whole kit"));
  assert.ok(kit.name === "star-kit.zip" && kit.bytes.includes(readFileSync(join(desk, "ours-guide.pdf"))));

  await page.goBack();
  await page.goBack();
  await says(page, "#summary", "hardboard");
  await page.goto(home);
  await load(page, join(desk, "ours.toml"));
  await says(page, "#summary", "3/4 in wood");
  const again = await downloaded(page, page.locator("#download-main"));
  assert.ok(again.name === "ours-drill.pdf" && again.bytes.equals(readFileSync(join(desk, again.name))));

  await load(page, { name: "bad.toml", mimeType: "text/plain", buffer: Buffer.from("game = 'star'\nsize = 16in") });
  await says(page, "#file-problems", /Line 2.*size = "16in"/s);
});

onPage("settings: each one of a board file has a field", "?board=star", async (page) => {
  await says(page, "#page-count", "4 pages");
  const board = String(execFileSync(program, ["new", "swedish", "--material", "laser"])).split("[track]")[0];
  const keys = [...board.matchAll(/^(?:# )?([a-z-]+) = /gm)].map(([, key]) => key).filter((key) => key !== "version");
  assert.ok(keys.length > 40);
  // A model is chosen in the method's field.
  const field = (key) => (key === "model" ? 'form [name="method"] optgroup' : `form [name="${key}"], form [name$=".${key}"]`);
  for (const key of keys) assert.ok((await page.locator(field(key)).count()) > 0, key);
});

onPage("layout: the ring and a family's own track can be made and played", "?board=swedish", async (page) => {
  await page.getByLabel("Layout", { exact: true }).selectOption("ring");
  await says(page, "#summary", "on the ring, 18 in square");
  await page.locator("#adjust").getByText("Your own track").click();
  await button(page, "Start from the board shown").click();
  const track = page.getByLabel("The bottom player's holes");
  await page.waitForFunction(() => document.getElementById("set-track").value.startsWith("seats = 6"));
  await track.fill(readFileSync("docs/five-wide-cross.toml", "utf8").split("[track]")[1].replace("[-6,-6]]", "[-7,-7]]"));
  await says(page, "[role=alert]", "holes YH2 and YH4 are in one place");
  await track.fill(readFileSync("docs/five-wide-cross.toml", "utf8").split("[track]")[1]);
  await says(page, "#summary", "88 holes");
  await shoot(page, "own-track", true);
  await page.getByRole("link", { name: "Play" }).click();
  await button(page, "YH4, yellow").waitFor();
  assert.equal(await page.locator(".space").count(), 88);
});

onPage("a saved design keeps its paper, pages and black and white", "?board=star-jiffy&paper=a4&pages=6&mono=true", async (page) => {
  await says(page, "#page-count", "6 pages, A4");
  const summary = await page.locator("#summary").innerText();
  writeFileSync(join(desk, "six.toml"), (await downloaded(page, button(page, "Save design"))).bytes);
  await page.goto(`${home}?paper=legal&ink=light`);
  await load(page, join(desk, "six.toml"));
  await says(page, "#page-count", "6 pages, A4");
  assert.equal(await page.locator("#summary").innerText(), summary);
  assert.equal(await page.getByLabel("Fit on this many pages").inputValue(), "6");
  assert.ok(await page.getByLabel("Black and white").isChecked());
  assert.ok((await downloaded(page, page.locator("#download-main"))).bytes.equals(made("six-play.pdf", "six.toml")));
});

onPage("a saved design keeps holes only", "?board=star&outline=false", async (page) => {
  await says(page, "#page-count", "4 pages");
  assert.match(String((await downloaded(page, button(page, "Save design"))).bytes), /\[print\][^[]*^outline = false/m);
});

onPage("back from a colour map shows the paper board", "?board=star-jiffy", async (page) => {
  await page.getByText("Marbles", { exact: true }).click();
  await button(page, "Colour map").click();
  await says(page, "#download-main", "Colour map");
  await page.goBack();
  await says(page, "#download-main", "Paper board");
  assert.equal((await downloaded(page, page.locator("#download-main"))).name, "star-jiffy-play.pdf");
});

onPage("a paper board is drawn when its address names a sheet", "?board=star-jiffy&sheet=play", async (page) => {
  await says(page, "#page-count", "6 pages");
});

onPage("choices made before the first preview are kept", "?board=swedish-jiffy", async (page) => {
  await page.addInitScript(() => {
    const held = new Promise((resolve) => (window.release = resolve));
    window.hinder = (route) => route === "preview" && held;
  });
  await page.reload();
  await page.getByText("Marbles", { exact: true }).click();
  await button(page, "Colour map").click();
  await page.evaluate(() => window.release());
  await says(page, "#download-main", "Colour map");
  await says(page, "#summary", /^Swedish.*marbles/);
});

onPage("the other game keeps the size, piece, material and pages", "?board=swedish&layout=ring&size=20in&piece=16mm&material=plywood", async (page) => {
  await says(page, "#summary", "ring");
  await page.locator("#choose").getByText("Chinese Checkers", { exact: true }).click();
  await says(page, "#summary", /^Chinese Checkers, 20 in square.*plywood.*16 mm|^Chinese Checkers, 20 in square.*plywood.*0.63 in/);
  await page.goto(`${home}?board=star-jiffy&pages=4`);
  await says(page, "#page-count", "4 pages");
  await page.locator("#choose").getByText("Swedish Checkers", { exact: true }).click();
  await says(page, "#summary", "Swedish Checkers");
  await says(page, "#page-count", "4 pages");
});

onPage("a size with no unit keeps the design, and offers both readings", "?board=swedish&material=plywood&size=18", async (page) => {
  await says(page, "#summary", /Swedish Checkers.*plywood/);
  await button(page, "18 cm").waitFor();
  assert.notEqual(await page.getByLabel("Red", { exact: true }).inputValue(), "#000000");
  assert.ok(await page.locator("#download-main").isDisabled());
  await shoot(page, "no-unit", true);
  await button(page, "18 in").click();
  await says(page, "#summary", "18 in square");
});

for (const [machine, setting, flags] of [["laser", "material=laser", ["--material", "laser"]], ["cutter", "tool=6mm", ["--tool", "6mm"]]]) {
  onPage(`the whole kit has the cutting files for a ${machine}, and says so`, `?board=star&${setting}`, async (page) => {
    await says(page, "#kit-holds", /drill template.*cutting file/);
    const { name, bytes } = await downloaded(page, button(page, "Whole kit"));
    assert.equal(name, "star-kit.zip");
    for (const file of ["star-cut.dxf", "star-guide.pdf"]) assert.ok(bytes.includes(made(file, "star", ...flags)), file);
    assert.equal((await downloaded(page, page.locator("#download-main"))).name, "star-cut.zip");
  });
}

onPage("a machine outlasts a change of piece, and takes speeds as people write them", "?board=star&tool=3mm", async (page) => {
  await page.getByText("Golf tees").click();
  await says(page, "#summary", "8 in square");
  await page.getByText("Laser and router", { exact: true }).click();
  assert.equal(await page.getByLabel("Cutter diameter").inputValue(), "3mm");
  await page.getByLabel("Spindle").fill("18,000");
  await page.getByLabel("Feed", { exact: true }).fill("900");
  await button(page, "900 mm/min").click();
  await page.locator("[role=alert]").waitFor({ state: "detached" });
  assert.match(String((await downloaded(page, button(page, "Whole kit"))).bytes), /S18000/);
});

onPage("grey download buttons lead to their cause", "?board=star&size=fifty", async (page) => {
  await says(page, "#design-problems", "“Board size” needs mending");
  await button(page, "Show me").click();
  const { y } = await page.locator("#set-size:focus").boundingBox();
  assert.ok(y > 0 && y < PHONE.height);
}, PHONE);

onPage("a game is not taken for a design, nor a design for a game", "", async (page) => {
  await load(page, textFile("game.txt", "players red green\nC2-E6\n"));
  await says(page, "#file-problems", "“Open game”");
  await page.getByRole("link", { name: "Play" }).click();
  await says(page, "#status", "to move");
  await page.getByLabel("Open game").setInputFiles(textFile("board.toml", 'game = "star"'));
  await says(page, "#view-play .problem", "“Load design”");
});

onPage("machine settings are judged as they are typed", "?board=star&method=router", async (page) => {
  await page.getByText("Laser and router", { exact: true }).click();
  await page.getByLabel("Bed size").fill("300x300mm");
  await says(page, "[role=alert]", "bed");
  await shoot(page, "bed", true);
  assert.ok(await button(page, "Whole kit").isDisabled());
  assert.ok(await button(page, "Save design").isEnabled());
});

onPage("messages use the page's words", "", async (page) => {
  for (const address of ["board=star&kerf=3mm", "board=star-jiffy&bit=ball", "board=star-jiffy&pages=4&size=9in", "board=star&bed=200x200mm", "board=star&tool=1in", "board=star&size=16%20inn", "board=star&engrave-depth=9mm"]) {
    await page.goto(`${home}?${address}`);
    await page.locator("#view-design .problem").first().waitFor();
    assert.doesNotMatch((await page.locator("#view-design .problem").allInnerTexts()).join(), /`|--|\[[a-z]+\]|engrave-depth/, address);
  }
});

onPage("fields show lengths as the summary does", "?board=star&paper=a4&pages=4", async (page) => {
  await says(page, "#summary", " mm square");
  const size = await page.getByLabel("Board size").getAttribute("placeholder");
  assert.match(size, /^\d+(\.\d\d?)? mm$/);
  assert.ok((await page.locator("#summary").innerText()).includes(size));
  assert.match(await page.getByLabel("Pitch", { exact: true }).getAttribute("placeholder"), /^\d+(\.\d\d?)? mm$/);
});

onPage("paper and pages come just before the downloads", "", async (page) => {
  await says(page, "#page-count", "6 pages");
  const pdf = await page.locator("#download-main").boundingBox();
  for (const label of ["Printer paper", "Fit on this many pages"]) {
    const above = pdf.y - (await page.getByLabel(label).boundingBox()).y;
    assert.ok(above > 0 && above < 100, label);
  }
}, PHONE);

onPage("colour labels are whole on a small phone", "", async (page) => {
  await says(page, "#page-count", "6 pages");
  const overflows = await page.locator(".swatch:visible").evaluateAll((all) => all.map((swatch) => swatch.scrollWidth > swatch.clientWidth));
  assert.deepEqual(overflows, Array(8).fill(false));
}, SMALL_PHONE);

onPage("the preview follows typing, with no complaint about half a length", "?board=star", async (page) => {
  await says(page, "#summary", "16 in");
  await page.getByLabel("Board size").pressSequentially("19in", { delay: 60 });
  await says(page, "#summary", "19 in square");
  assert.equal(await page.locator("#view-design .error").count(), 0);
});

onPage("a router's tool on laser stock is refused, and can be cleared", "?board=star&tool=6mm&material=laser", async (page) => {
  await says(page, "[role=alert]", "this stock is for a laser");
  await shoot(page, "laser-tool");
  await button(page, "Clear this setting").click();
  await says(page, "#summary", "laser-cut");
});

onPage("the back and the panels are shown and counted", "?board=star&material=wood&back=swedish", async (page) => {
  await says(page, "#page-count", "8 pages, Letter, for both faces");
  const front = await page.locator("#sheet").getAttribute("src");
  await page.getByLabel("Show the back").check();
  await page.waitForFunction((front) => document.getElementById("sheet").src !== front, front);
  await shoot(page, "back");
  await page.goto(`${home}?board=star&material=laser&bed=300x300mm&split=true`);
  await says(page, "#made-for", /laser.*4 panels/);
  await shoot(page, "panels");
});

onPage("one file comes once, with its machine and its warnings", "?board=star&material=laser&kerf=0.9mm", async (page) => {
  await says(page, "#page-count", "page");
  let downloads = 0;
  page.on("download", () => (downloads += 1));
  await page.getByText("Every sheet and format").click();
  await button(page, "cut as SVG").dblclick();
  await says(page, "#download-problems", /laser.*kerf/is);
  await page.waitForTimeout(700);
  assert.equal(downloads, 1);
});

onPage("a hint leads to a board that works", "?board=star&pages=1", async (page) => {
  await page.getByLabel("Material").selectOption("plywood");
  await page.locator("#view-design .error button").first().click();
  await says(page, "#summary", "plywood");
  await page.locator("#view-design .error").waitFor({ state: "detached" });
  await page.goto(`${home}?board=star&piece=16`);
  assert.match(await page.locator("[role=alert] button").first().innerText(), /16 mm/);
});

onPage("a batch in one's own font", "?board=star-peg&material=laser", async (page) => {
  await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
  await page.getByLabel("Choose a TTF or OTF file").setInputFiles(FONT);
  await page.getByLabel("Names for a batch").fill("Emma\nAli");
  await page.getByLabel("Names for a batch").blur();
  await says(page, "#download-main", "for 2 boards");
  await page.reload();
  await says(page, "#download-main", "for 2 boards");
  await shoot(page, "batch", true);
  const { bytes } = await downloaded(page, button(page, "Whole kit"));
  assert.ok(bytes.includes("star-peg-Ali/") && bytes.includes(made("star-peg-cut.dxf", "star-peg", "--material", "laser", "--inscription", "Emma", "--inscription-room", "12", "--font", FONT)));
});

onPage("a list is loaded or pasted, and its column is asked for", "?board=star-peg&material=laser", async (page) => {
  await page.getByText("A batch, with a name on each").click();
  const names = page.getByLabel("Names for a batch");
  const lists = (text) => page.waitForFunction((text) => document.getElementById("set-names").value === text, text);
  const chooser = page.getByLabel("Load a CSV or text file");
  await chooser.setInputFiles("tests/typed/names-columns.csv");
  await lists("Anna Lund\nBo Berg");
  await names.fill("");
  await chooser.setInputFiles(textFile("class.xlsx", "PK"));
  await says(page, "#list-problems", "as CSV");
  await chooser.setInputFiles("tests/typed/names-unknown.csv");
  await says(page, "#list-problems", "“Klass” and “Namn”");
  await page.locator("#list-problems").scrollIntoViewIfNeeded();
  await shoot(page, "names-in-doubt");
  await button(page, "Use “Namn”").click();
  await lists("Anna Lund\nBo Berg");
  await chooser.setInputFiles(textFile("class.csv", "Nom;Prénom\nBlanc;Léa\nRoux;Max\n"));
  await says(page, "#list-problems", "“Nom” and “Prénom”");
  await page.getByLabel("Column of names").fill("Prénom,Nom");
  await page.getByLabel("Column of names").blur();
  await lists("Léa Blanc\nMax Roux");

  await names.fill("\tKlass\tNamn\n1\t3B\tEmma\n2\t3B\tAli\n");
  await says(page, "[role=alert]", "“Klass” and “Namn”");
  await page.getByLabel("Column of names").fill("Namn");
  await page.locator("[role=alert]").waitFor({ state: "detached" });
  const { bytes } = await downloaded(page, button(page, "Whole kit"));
  assert.ok(bytes.includes("star-peg-Emma/") && bytes.includes("star-peg-Ali/") && !bytes.includes("star-peg-3B"));
});

onPage("Enter starts a new line of the inscription", "?board=star-peg&material=laser", async (page) => {
  await page.locator("#set-inscription").pressSequentially("Emma\n2026");
  const { bytes } = await downloaded(page, button(page, "Whole kit"));
  await page.locator("#set-inscription").scrollIntoViewIfNeeded();
  await shoot(page, "two-lines");
  assert.ok(bytes.includes(made("star-peg-cut.dxf", "star-peg", "--material", "laser", "--inscription", "Emma\\n2026")));
});

onPage("a tip on saving paper follows the preview, and goes with its size", "?board=star-jiffy&size=25in", async (page) => {
  await says(page, "#tips", /With a size of .* instead of/);
  await page.locator("#set-size").fill("");
  await says(page, "#summary", "1 1/2 in apart");
  assert.equal(await page.locator("#tips").textContent(), "");
});

onPage("made by: a named machine gets its own stock and files, and a plain method takes it back", "?board=star-peg", async (page) => {
  await says(page, "#summary", "3/4 in wood");
  await page.getByLabel("Made by").selectOption({ label: "Glowforge" });
  await says(page, "#summary", "3 pierced layers");
  await shoot(page, "glowforge");
  await page.getByLabel("Made by").selectOption({ label: "X-Carve" });
  await says(page, "#summary", "3/4 in wood");
  assert.equal(await page.getByLabel("Made by").inputValue(), "x-carve");
  const { bytes } = await downloaded(page, button(page, "whole kit"));
  assert.ok(bytes.includes(made("star-peg-cut.nc", "star-peg", "--machine", "x-carve")));
  await page.getByLabel("Made by").selectOption({ label: "By hand" });
  await page.waitForURL((url) => url.searchParams.get("method") === "hand" && !url.searchParams.has("machine"));
});

onPage("ninety long names outlast a reload, and a link without its font says so", "?board=star", async (page) => {
  await page.getByText("A batch, with a name on each").click();
  await page.getByLabel("Names for a batch").fill(Array.from({ length: 90 }, (_, at) => `Åsa-Märta Lindström-Öberg från Växjö, elev ${at}`).join("\n"));
  await says(page, "#download-main", "for 90 boards");
  await page.reload();
  await says(page, "#download-main", "for 90 boards");
  assert.ok(page.url().length < home.length + 40);
  await page.goto(`${home}?board=star&font=Gone.ttf`);
  await says(page, "[role=alert]", "is not here");
  await button(page, "Clear this setting").click();
  assert.equal((await downloaded(page, page.locator("#download-main"))).name, "star-drill.pdf");
});

onPage("A4 is offered sizes that metric shops sell", "?board=star&paper=a4", async (page) => {
  await button(page, "metric shops").click();
  await says(page, "#summary", /400 mm square.*16 mm marbles/);
  await button(page, "metric shops").waitFor({ state: "hidden" });
});

onPage("a boxed set with its own rules is the kit that make gives", "?board=wahoo-peg&material=laser", async (page) => {
  await page.getByLabel("The lid of a box").check();
  await says(page, "#summary", "on a box");
  await page.getByText("House rules, and your own words").click();
  await page.getByLabel("added to the rules").fill("Grandpa starts.");
  await page.waitForURL(/Grandpa/);
  await shoot(page, "boxed");
  const { bytes } = await downloaded(page, page.locator("#download-kit"));
  const flags = ["wahoo-peg", "--material", "laser", "--box", "--rules-note", "Grandpa starts."];
  for (const name of ["wahoo-peg-box.svg", "wahoo-peg-card.pdf"]) assert.ok(bytes.includes(made(name, ...flags)), name);
});
