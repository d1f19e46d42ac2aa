import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";

import { PHONE, SMALL_PHONE, button, desk, dropFile, made, onPage, says, shoot, textFile } from "./harness.js";

const sound = () => String(made("star-paint.svg", "star"));
const withoutI5 = () => sound().replace(/<circle[^>]*"hole-I5"[^>]*>/, "");

async function fill(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).blur();
}

onPage("check: faults are ringed, and an upload never runs", "#check", async (page) => {
  const svg = String(made("star-paint.svg", "star"));
  const broken = svg.replace(/<circle[^>]*"hole-I5"[^>]*>/, "<script>alert(1)</script>").replace("<svg", '<svg onload="alert(2)"');
  await dropFile(page, "broken.svg", broken);
  await says(page, "#report", "Hole I5 is missing");
  await page.waitForFunction(() => document.querySelector("#findings img")?.naturalWidth > 0);
  await shoot(page, "check");
  made("swedish-cut.dxf", "swedish", "--format", "dxf,pdf");
  for (const [name, words] of [["swedish-cut.dxf", /Passed.*68 lines/s], ["swedish-drill.pdf", /Passed.*4 pages/s]]) {
    await page.locator("#drawing").setInputFiles(join(desk, name));
    await says(page, "#report", words);
  }
});

onPage("the intended size is checked, and a mistyped field leaves the report", "#check", async (page) => {
  await page.locator("#drawing").setInputFiles(textFile("star.svg", sound()));
  await says(page, "#report", "Passed");
  await fill(page, "Your marbles", "16");
  await says(page, "#check-problems", /no unit.*takes no account/s);
  await says(page, "#report", "Passed");
  await button(page, "16 mm").click();
  await fill(page, "Intended size", "18in");
  await says(page, "#report", /Failed.*not 18 in across/s);
});

onPage("a file that was mended on disk is asked for again", "#check", async (page) => {
  const path = join(desk, "mended.svg");
  writeFileSync(path, withoutI5());
  await page.locator("#drawing").setInputFiles(path);
  await says(page, "#report", "I5 is missing");
  writeFileSync(path, sound());
  utimesSync(path, 1, 1);
  await fill(page, "Your marbles", "16mm");
  await says(page, "#report", /has changed.*choose it again/is);
  await page.locator("#drawing").setInputFiles(path);
  await says(page, "#report", "Passed");
});

onPage("each file gets its own verdict, and none stays up for the next", "#check", async (page) => {
  await page.locator("#drawing").setInputFiles([textFile("first.svg", withoutI5()), textFile("second.svg", sound())]);
  await says(page, "#report", /first.svg.*Failed.*second.svg.*Passed/s);
  assert.equal(await page.locator("#findings img").count(), 2);
  await page.evaluate(() => (window.hinder = (route) => route === "check" && new Promise(() => {})));
  await page.locator("#drawing").setInputFiles(textFile("third.svg", withoutI5()));
  await says(page, "#report", "third.svg");
  assert.doesNotMatch(await page.locator("#view-check").innerText(), /Passed|second/);
  assert.equal(await page.locator("#findings img").count(), 0);
  // A check that takes for ever does not hold up the preview.
  await page.getByRole("link", { name: "Design" }).click();
  await says(page, "#page-count", "6 pages");
});

onPage("a picture from the camera is measured, against the design if asked", "?board=swedish#check", async (page) => {
  made("star-drill.pdf", "star", "--paper", "full");
  execFileSync("pdftoppm", ["-jpeg", "-singlefile", "-r", "97", "star-drill.pdf", "IMG_0412"], { cwd: desk });
  assert.ok(await page.getByText("Take a photo").isVisible());
  await page.getByLabel("Take a photo").setInputFiles(join(desk, "IMG_0412.jpg"));
  await says(page, "#report", /Passed.*in a photo: 121 holes/s);
  await shoot(page, "photo", true);
  await page.getByLabel("Compare with").check();
  await says(page, "#report", "shows Chinese Checkers, not Swedish Checkers");
}, PHONE);

onPage("a file past the limit is refused with the limit", "#check", async (page) => {
  writeFileSync(join(desk, "film.mov"), Buffer.alloc(49 << 20));
  await page.locator("#drawing").setInputFiles(join(desk, "film.mov"));
  await says(page, "#report", "limit of 48 MB");
});

onPage("a job's programs are checked together", "#check", async (page) => {
  made("star-peg-cut.gcode", "star-peg", "--shape", "round", "--format", "gcode");
  await page.locator("#drawing").setInputFiles(["engrave", "cut"].map((stage) => join(desk, `star-peg-${stage}.gcode`)));
  await says(page, "#report", /Passed.*Simulated in order.*Passed.*Simulated in order/s);
});

onPage("a comparison names its board, and follows the design", "?board=star#check", async (page) => {
  await page.getByLabel("Compare with").check();
  await page.locator("#drawing").setInputFiles(textFile("star.svg", sound()));
  await says(page, "#report", /Passed.*Compared with star: Chinese Checkers, 16 in/s);
  for (const [size, place, words] of [["18in", "#report", /Failed.*18 in square/s], ["2in", "#check-problems", "under Design needs mending"]]) {
    await page.getByRole("link", { name: "Design" }).click();
    await fill(page, "Board size", size);
    await page.getByRole("link", { name: "Check" }).click();
    await says(page, place, words);
  }
  await says(page, "#report .passed", "not compared");
});

onPage("a mistyped field does not freeze the others", "#check", async (page) => {
  await page.locator("#drawing").setInputFiles(textFile("star.svg", sound()));
  await fill(page, "Your marbles", "big");
  await fill(page, "Intended size", "18in");
  await says(page, "#report", "not 18 in across");
});

onPage("every fault can be read, with the picture by the verdict", "#check", async (page) => {
  await page.locator("#drawing").setInputFiles(textFile("star.svg", sound().replace(/<circle[^>]*"hole-[A-Q]2"[^>]*>/g, "")));
  await says(page, "#report", /15 faults.*And 10 more/s);
  assert.equal(await page.locator("#report .error li").count(), 15);
  await page.locator("#report img").waitFor();
  await shoot(page, "check-small", true);
  const [verdict, picture] = await Promise.all(["#report .error", "#report img"].map((it) => page.locator(it).boundingBox()));
  assert.ok(picture.y - verdict.y < SMALL_PHONE.height - 100);
}, SMALL_PHONE);

onPage("a scan of a shrunken page corrects the printer at one press", "?board=star-peg#check", async (page) => {
  made("star-peg-drill.pdf", "star-peg");
  execFileSync("pdftoppm", ["-png", "-singlefile", "-r", "196", "star-peg-drill.pdf", "scan"], { cwd: desk });
  // The page is drawn at 98% of the 200 dpi that its tag is then made to claim.
  const scan = readFileSync(join(desk, "scan.png"));
  const tag = scan.indexOf("pHYs");
  for (const at of [4, 8]) scan.writeUInt32BE(Math.round(200 / 0.0254), tag + at);
  scan.writeUInt32BE(crc32(scan.subarray(tag, tag + 13)), tag + 13);
  await page.locator("#drawing").setInputFiles({ name: "scan.png", mimeType: "image/png", buffer: scan });
  await button(page, "Correct the design for this printer").click();
  await page.waitForURL(/measured=.*#design/);
});
