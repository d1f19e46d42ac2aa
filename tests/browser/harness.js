// Drives the real page in Chromium: the one that `serve` gives, or with SITE set, that built file.
// Set SCREENSHOTS to a folder to keep pictures of it, and TIMEOUT to the milliseconds to wait for it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launchChromium } from "./chromium.js";

export const program = resolve(process.env.BOARDWRIGHT ?? "target/debug/boardwright");
export const desk = mkdtempSync(join(tmpdir(), "boardwright-"));
export const WIDE = { width: 1280, height: 860 };
export const PHONE = { width: 375, height: 667 };
export const SMALL_PHONE = { width: 320, height: 568 };
export let browser, home;
let server;

before(async () => {
  if (process.env.SITE) {
    home = pathToFileURL(process.env.SITE).href;
  } else {
    server = spawn(program, ["serve", "--port", "0"]);
    home = String(await once(server.stdout, "data")).match(/http:\S+/)[0];
  }
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(desk, { recursive: true });
});

/** Runs in the page. `window.hinder(route)` may throw, or hold a request back, on its way to the server or the worker. */
function allowHindrance() {
  const [fetch, post] = [window.fetch, Worker.prototype.postMessage];
  window.fetch = async (address, options) => {
    await window.hinder?.(address.match(/api\/([a-z-]+)/)[1]);
    return fetch(address, options);
  };
  Worker.prototype.postMessage = function (message) {
    if (!message.route) return post.call(this, message);
    const hindered = async () => window.hinder?.(message.route);
    hindered().then(() => post.call(this, message), (error) => this.onerror(error));
  };
}

/** A test on a fresh page, which fails on any script error, browser dialog or request to elsewhere. */
export function onPage(name, address, run, viewport = WIDE) {
  test(name, async () => {
    const page = await browser.newPage({ viewport, offline: Boolean(process.env.SITE), hasTouch: viewport !== WIDE });
    page.setDefaultTimeout(Number(process.env.TIMEOUT ?? 30_000));
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("dialog", (dialog) => trouble.push(dialog.message()));
    page.on("request", (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(home) || trouble.push(request.url()));
    await page.addInitScript(allowHindrance);
    await page.goto(home + address);
    try {
      await page.locator("main").waitFor();
      await run(page);
    } finally {
      await page.close();
      assert.deepEqual(trouble, []);
    }
  });
}

export function made(name, ...args) {
  execFileSync(program, ["make", ...args, "-o", desk], { cwd: desk, stdio: "pipe" });
  return readFileSync(join(desk, name));
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export const button = (page, name) => page.getByRole("button", { name });
export const says = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

export async function shoot(page, name, fullPage = false) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage });
}

export async function dropFile(page, name, text) {
  const dataTransfer = await page.evaluateHandle(([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
  }, [name, text]);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export const textFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
