// The page beside the desktop program: `node benches/browser.mjs`, after `web/check`.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { PAGE, Tab, inProject, launch, ochimono, scratch } from "../web/tests/browser.mjs";

const RUNS = 5;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const browser = await launch();

/** Runs in the page. Keeps the time that a worker spends on each request, by the name of its task. */
function timeJobs() {
  window.jobTimes = [];
  const timer = `{
    let start, task;
    addEventListener("message", ({ data }) => ([start, task] = [performance.now(), data.task]));
    const post = postMessage;
    postMessage = (message, transfer) => post({ ...message, task, time: performance.now() - start }, transfer);
  }`;
  const { Blob, Worker } = window;
  window.Blob = function (parts, options) {
    return new Blob(options?.type === "text/javascript" ? [timer, ...parts] : parts, options);
  };
  window.Worker = function (url) {
    const worker = new Worker(url);
    worker.addEventListener("message", ({ data }) => data.memoryBytes && window.jobTimes.push(data));
    return worker;
  };
}

/** Runs in the page. Keeps the time of each frame. As in the desktop's benchmark, nothing is drawn, and with
 * `isHurried` each frame follows the last at once. */
function timeFrames() {
  window.frameTimes = [];
  let hasPainted = false;
  const { prototype } = WebGL2RenderingContext;
  const DRAWING = /^(bind|blend|buffer|clear|colorMask|disable|enable|scissor|tex|uniform|useProgram|viewport|activeTexture)/;
  for (const name of Object.keys(prototype).filter((name) => DRAWING.test(name))) prototype[name] = () => {};
  prototype.drawElements = () => (hasPainted = true);
  const request = requestAnimationFrame;
  function requestAtOnce(paint) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => paint(performance.now());
    port2.postMessage(null);
    return 0;
  }
  window.requestAnimationFrame = (paint) =>
    (window.isHurried ? requestAtOnce : request)((time) => {
      const start = performance.now();
      hasPainted = false;
      paint(time);
      if (hasPainted) window.frameTimes.push(performance.now() - start);
    });
}

async function start() {
  ochimono("publish", inProject("levels/basics/03-knock-on.toml"), "-o", "level.html", "--runtime", PAGE);
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const context = await browser.createBrowserContext();
    const tab = await Tab.open(context, { file: join(scratch, "level.html"), waits: false });
    times.push((await tab.event("ready")).time);
    await context.close();
  }
  console.log(`A published puzzle takes input after ${median(times).toFixed(0)} ms`);
}

/** The time of `ochimono solve` with the editor's limits. */
function solveOnDesktop(path) {
  const once = () => {
    const begin = performance.now();
    ochimono("solve", path, "--threads", "1", "--stop-after", "10000");
    return performance.now() - begin;
  };
  return Math.min(...Array.from({ length: RUNS }, once));
}

/** The worker's time for the editor's verdict on a level, after each of several edits that change nothing. */
async function solveInPage(tab, path) {
  await tab.drop(path);
  await tab.settle(1000);
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await tab.press("m");
    await tab.settle(300);
    await tab.page.evaluate(() => (window.jobTimes = []));
    await tab.page.keyboard.press("m");
    times.push(await tab.until(() => window.jobTimes.find(({ task }) => task.endsWith("::Solve"))?.time));
  }
  await tab.press("Control+s");
  return Math.min(...times);
}

async function verdicts() {
  const tab = await Tab.open(browser, { size: { width: 400, height: 400 }, prepare: `(${timeJobs})(); (${timeFrames})()` });
  // The music would take a share of the processor.
  await tab.press("F9 n");
  for (const [links, pairs, mods] of [[8, 6, []], [5, 4, ["bombs"]], [8, 6, ["hot-streak"]]]) {
    const name = `${links} links from ${pairs} pairs${mods.map((mod) => ` under ${mod}`)}`;
    const folder = join(scratch, name);
    ochimono("generate", "--goal", `chain=${links}`, "--pieces", `${pairs}`, "--count", "3", "--seed", "page", "-o", folder);
    const paths = readdirSync(folder).map((file) => join(folder, file));
    for (const path of paths) writeFileSync(path, `mods = ${JSON.stringify(mods)}
${readFileSync(path)}`);
    let [inPage, onDesktop] = [0, 0];
    for (const path of paths) {
      inPage += await solveInPage(tab, path);
      onDesktop += solveOnDesktop(path) - solveOnDesktop(inProject("levels/basics/03-knock-on.toml"));
    }
    const ratio = (inPage / onDesktop).toFixed(1);
    console.log(`Three verdicts on ${name}: ${inPage.toFixed(1)} ms, against ${onDesktop.toFixed(1)} ms (${ratio}x)`);
  }
  await tab.page.close();
}

async function frames() {
  const tab = await Tab.open(browser, { prepare: timeFrames });
  const level = `mods = ['hot-streak', 'wanted', 'high-wire']\n${readFileSync(inProject("levels/demo/twin-chains.toml"))}`;
  await tab.press("F9");
  await tab.drop("twins.toml", level);
  await tab.page.evaluate(() => void Object.assign(window, { frameTimes: [], isHurried: true }));
  await tab.settle(4000);
  const times = await tab.page.evaluate(() => window.frameTimes);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  console.log(`Frame: two boards, 5 links: mean ${mean.toFixed(2)} ms, median ${median(times).toFixed(1)} ms`);
}

const page = readFileSync(PAGE);
console.log(`The page has ${(page.length / 1e6).toFixed(2)} MB, or ${(gzipSync(page).length / 1e6).toFixed(2)} MB as gzip`);
await start();
await verdicts();
await frames();
await browser.close();
