// Drives the built page in a real browser. `BROWSER=firefox` chooses Firefox in place of Chromium.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";

import puppeteer from "puppeteer-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PAGE = inProject("target/web/ochimono.html");
export const IS_FIREFOX = process.env.BROWSER === "firefox";
export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844, hasTouch: true, isMobile: true };

/** A folder for this run's files. It is also the desktop program's data folder. */
export const scratch = mkdtempSync(join(tmpdir(), "ochimono-"));

/** Runs the desktop program, and returns what it prints. */
export function ochimono(...args) {
  const program = process.env.OCHIMONO ?? inProject("target/release/ochimono");
  return execFileSync(program, args, { encoding: "utf8", cwd: scratch, env: { ...process.env, OCHIMONO_HOME: scratch } });
}

export function launch() {
  const find = (names) => execFileSync("sh", ["-c", `command -v ${names.join(" || command -v ")}`]).toString().trim();
  if (IS_FIREFOX) {
    // With no display, Firefox has no WebGL.
    const extraPrefsFirefox = { "webgl.force-enabled": true };
    return puppeteer.launch({ browser: "firefox", executablePath: find(["firefox-esr", "firefox"]), headless: false, extraPrefsFirefox });
  }
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath: find(["chromium", "chromium-browser"]), args });
}

/** Runs in the page before the game does, and keeps its events and its downloads. */
function record() {
  window.heard = [];
  for (const name of ["ready", "result", "replay"]) {
    addEventListener(`ochimono-${name}`, ({ detail }) => window.heard.push({ name, detail, time: performance.now() }));
  }
  window.downloads = [];
  const blobs = new Map();
  const createUrl = URL.createObjectURL;
  URL.createObjectURL = (blob) => [...blobs.set(createUrl(blob), blob).keys()].pop();
  HTMLAnchorElement.prototype.click = function () {
    window.downloads.push({ name: this.download, blob: blobs.get(this.href) });
  };
}

/** One tab with the game in it. */
export class Tab {
  /** `prepare` runs in the page before the game does. */
  static async open(context, { file = PAGE, fragment = "", size = DESKTOP, prepare, waits = true } = {}) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.errors = [];
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    tab.page.on("console", (message) => message.type() === "error" && tab.errors.push(message.text()));
    tab.page.on("dialog", (dialog) => dialog.accept());
    await tab.page.setViewport(size);
    await tab.page.evaluateOnNewDocument(record);
    if (prepare) await tab.page.evaluateOnNewDocument(prepare);
    await tab.page.goto(pathToFileURL(file) + fragment);
    if (waits) await tab.event("ready");
    return tab;
  }

  /** Waits until `test` gives something in the page, and returns that. */
  async until(test, ...args) {
    const found = await this.page.waitForFunction(test, { polling: 50, timeout: 60_000 }, ...args);
    return found.jsonValue();
  }

  /** Takes the next event of this name, and returns it. */
  event(name) {
    return this.until((name) => {
      const index = window.heard.findIndex((event) => event.name === name);
      return index >= 0 && window.heard.splice(index, 1)[0];
    }, name);
  }

  /** Waits until the game has drawn a few frames, so that it has taken in what came before. */
  async settle(milliseconds = 100) {
    await sleep(milliseconds);
    for (let frame = 0; frame < 4; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Presses keys one after another, as in "ArrowLeft Control+s". */
  async press(keys) {
    for (const chord of keys.split(" ")) {
      const parts = chord.replace("Space", " ").split("+");
      for (const key of parts) await this.page.keyboard.down(key);
      for (const key of parts.reverse()) await this.page.keyboard.up(key);
      await this.settle();
    }
  }

  /** Presses keys again and again until `test` gives something in the page, and returns that. */
  async repeat(keys, test, ...args) {
    for (let tries = 0; tries < 20; tries++) {
      await this.press(keys);
      const found = await this.page.waitForFunction(test, { polling: 50, timeout: 3000 }, ...args).catch(() => {});
      if (found) return found.jsonValue();
    }
    throw new Error(`${keys} never led to ${test}`);
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.settle(0);
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async tap(x, y) {
    await this.page.touchscreen.tap(x, y);
    await this.settle();
  }

  /** Opens the workshop on a new mod and clicks its text, from a game in a window of the `DESKTOP` size. */
  async newMod() {
    await this.press("m");
    await this.click(1055, 104);
    await this.click(1085, 141);
    await this.click(500, 300);
  }

  /** Drops a file on the page. With no `bytes`, `path` is read. */
  async drop(path, bytes = readFileSync(path)) {
    const drop = (name, base64) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    await this.page.evaluate(drop, basename(path), Buffer.from(bytes).toString("base64"));
    await this.settle(400);
  }

  async paste(text) {
    await this.page.evaluate((text) => {
      const event = new ClipboardEvent("paste", { clipboardData: new DataTransfer(), bubbles: true });
      event.clipboardData.setData("text/plain", text);
      document.activeElement.dispatchEvent(event);
    }, text);
    await this.settle(400);
  }

  /** Takes the next download, and returns its name and bytes. */
  async download() {
    await this.until(() => window.downloads.length);
    const [name, url] = await this.page.evaluate(async () => {
      const { name, blob } = window.downloads.shift();
      const reader = new FileReader();
      reader.readAsDataURL(blob);
      await new Promise((resolve) => (reader.onload = resolve));
      return [name, reader.result];
    });
    return { name, bytes: Buffer.from(url.split(",")[1], "base64") };
  }

  /** Waits until a stored file's path matches `pattern`, and returns its text. */
  async stored(pattern) {
    const find = (pattern) => localStorage[Object.keys(localStorage).find((key) => key.match(`^ochimono:/data/${pattern}$`))];
    const value = await this.until(find, pattern);
    return gunzipSync(Buffer.from(value.split(" ")[2], "base64")).toString();
  }

  async reload() {
    await this.page.reload();
    await this.event("ready");
  }
}
