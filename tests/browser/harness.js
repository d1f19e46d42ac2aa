// Drives the real page in Chromium: the one that `serve` gives, or with SITE set, that built file.
// Set SCREENSHOTS to a folder to keep pictures of it, and TIMEOUT to the milliseconds to wait for it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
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

/**
 * Runs in the page. `window.hinder(route)` may throw, or hold a request back, on its way to the server or the worker.
 * `window.waiting` counts the requests that are out, and `window.heard(route, text)` is told of each answer in JSON.
 */
function watchRequests() {
  const [fetch, post] = [window.fetch, Worker.prototype.postMessage];
  window.waiting = 0;
  window.fetch = async (address, options) => {
    const route = address.match(/api\/([a-z-]+)/)[1];
    await window.hinder?.(route);
    window.waiting += 1;
    const reply = await fetch(address, options).finally(() => (window.waiting -= 1));
    if (reply.ok && reply.headers.get("content-type") === "application/json") window.heard?.(route, await reply.clone().text());
    return reply;
  };
  Worker.prototype.postMessage = function (message) {
    if (!message.route) return post.call(this, message);
    const hear = ({ data }) => {
      window.waiting -= 1;
      if (data.ok && data.type === "application/json") window.heard?.(message.route, new TextDecoder().decode(data.bytes));
    };
    const send = () => {
      window.waiting += 1;
      this.addEventListener("message", hear, { once: true });
      post.call(this, message);
    };
    (async () => window.hinder?.(message.route))().then(send, (error) => this.onerror(error));
  };
}

/** Waits until the page has nothing left to ask. */
export async function idle(page) {
  await page.locator("main:not([inert])").waitFor();
  await page.waitForFunction(() => {
    window.quiet = window.waiting === 0 && !document.querySelector("[aria-busy]") ? (window.quiet ?? 0) + 1 : 0;
    return window.quiet > 2 && !(window.quiet = 0);
  }, null, { polling: 30 });
}

/** A test on a fresh page, which fails on any script error, browser dialog or request to elsewhere. */
export function onPage(name, address, run, viewport = WIDE) {
  test(name, async () => {
    const context = await browser.newContext({ viewport, offline: Boolean(process.env.SITE), hasTouch: viewport !== WIDE });
    const page = await context.newPage();
    context.setDefaultTimeout(Number(process.env.TIMEOUT ?? 30_000));
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("dialog", (dialog) => trouble.push(dialog.message()));
    page.on("request", (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(home) || trouble.push(request.url()));
    await context.addInitScript(watchRequests);
    await page.goto(home + address);
    try {
      await page.locator("main").waitFor();
      await run(page);
    } finally {
      await context.close();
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

export async function dropFile(page, name, contents, on = "main") {
  const dataTransfer = await page.evaluateHandle(([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, [name, [...Buffer.from(contents)]]);
  await page.dispatchEvent(on, "drop", { dataTransfer });
}

export const textFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Each file of a zip, by its path. */
export function unzipped(bytes) {
  const folder = mkdtempSync(join(desk, "zip-"));
  writeFileSync(`${folder}.zip`, bytes);
  execFileSync("unzip", ["-q", `${folder}.zip`, "-d", folder]);
  return { folder, files: filesIn(folder) };
}

export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return new Map(paths.sort().map((path) => [path, readFileSync(join(folder, path))]));
}
