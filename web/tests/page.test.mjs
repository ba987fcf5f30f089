// The page in a real browser, beside the desktop program. `web/check` runs this.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";

import { IS_FIREFOX, PAGE, PHONE, Tab, inProject, launch, ochimono, scratch } from "./browser.mjs";

const KNOCK_ON = readFileSync(inProject("levels/basics/03-knock-on.toml"), "utf8");
const WINNING_KEYS = "ArrowLeft ArrowLeft Space";
const BONUS = "function onChain(_, link) link.score = link.score + 1000 end";
const SMALL = { width: 800, height: 600 };

const browser = await launch();
let context;
beforeEach(async () => (context = await browser.createBrowserContext()));
afterEach(() => context.close());
after(() => browser.close());

function write(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** Knock-on, under a mod that it carries. */
const modded = (script) => `mods = ["mine"]\n${KNOCK_ON}\n[scripts]\nmine = ${JSON.stringify(script)}`;

function publish(level) {
  ochimono("publish", write("level.toml", level), "-o", "level.html", "--runtime", PAGE);
  return join(scratch, "level.html");
}

const fragmentOf = (level) => new URL(ochimono("link", write("level.toml", level), "--address", "https://example.org/")).hash;

/** Wins Knock-on. A key that comes before the level has opened is dropped, so each try starts it afresh. */
async function win(tab) {
  const won = () => window.heard.find(({ detail }) => detail?.status === "won")?.detail;
  const result = await tab.repeat(`r ${WINNING_KEYS}`, won);
  await tab.page.evaluate(() => (window.heard = []));
  return result;
}

/** Runs in the page. Whether a file whose path ends like this is stored. */
const isStored = (end) => Object.keys(localStorage).some((key) => key.endsWith(end));

test("a published puzzle is won under its scoring mod, and its text stays text", async () => {
  const title = "</title></script><script>window.ran = true</script> 連鎖";
  const level = modded(`${BONUS} -- </script>`).replace('"Knock-on"', JSON.stringify(title));
  // A puzzle of one move leaves no replay, so a spare pair comes first.
  const longer = level.replace("queue = [", "queue = [[1, 2], ");
  const tab = await Tab.open(context, { file: publish(longer), size: SMALL });
  // The keyboard is ready as soon as the page says so.
  await tab.press("ArrowRight ArrowRight ArrowRight Space");
  await tab.settle(1000);
  await tab.press(WINNING_KEYS);
  assert.deepEqual((await tab.event("result")).detail, { status: "won", score: 2360 });
  assert.deepEqual(await tab.page.evaluate(() => [document.title.split(" ").slice(0, 4).join(" "), window.ran ?? false]), [title, false]);
  assert.deepEqual(await tab.page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => !/^(blob|data):/.test(name))), []);
  assert.deepEqual(tab.errors, []);

  const replay = write("browser.replay", await tab.stored("replays/.*replay"));
  assert.match(ochimono("replay", replay), /2,360 points.*\n.*plays as recorded/);
});

test("a link is the puzzle, and a loss is announced too", async () => {
  const tab = await Tab.open(context, { fragment: fragmentOf(modded(BONUS)), size: SMALL });
  await tab.press("ArrowRight ArrowRight ArrowRight Space");
  assert.deepEqual((await tab.event("result")).detail, { status: "lost", score: 0 });
});

test("a link that is cut short leaves a game that works", async () => {
  const tab = await Tab.open(context, { fragment: fragmentOf(KNOCK_ON).slice(0, -20), size: SMALL });
  await tab.page.evaluate((fragment) => (location.hash = fragment), fragmentOf(KNOCK_ON));
  assert.equal((await win(tab)).score, 360);
});

test("a painted level is there after a reload, and opens on the desktop", async () => {
  const tab = await Tab.open(context);
  await tab.press("n 4");
  await tab.click(600, 585);
  await tab.press("Control+s");
  await tab.page.keyboard.type("painted");
  await tab.press("Enter");
  await tab.reload();
  const level = await tab.stored("levels/painted.toml");
  assert.match(ochimono("run", write("painted.toml", level)), /^\.*R\.*$/m);

  // The user's own levels are the seventh section of the list.
  await tab.press("ArrowDown Enter 7 Enter");
  await tab.repeat("Space", isStored, "history.jsonl");
  assert.match(await tab.stored("history.jsonl"), /painted/);
});

test("saving a script scores the game again", async () => {
  const tab = await Tab.open(context, { fragment: fragmentOf(KNOCK_ON) });
  assert.equal((await win(tab)).score, 360);
  await tab.newMod();
  await tab.press("Control+a");
  await tab.paste(BONUS);
  await tab.press("Control+s");
  await tab.until(() => window.heard.some(({ detail }) => detail?.score === 2360));
  assert.equal((await tab.stored("scripts/.*mod.lua")).trim(), BONUS);
});

for (const [name, runaway] of [
  ["a loop that never ends", "while true do end"],
  ["one call that takes hours", "string.find(('a'):rep(2e7), ('a'):rep(1e7) .. 'b', 1, true)"],
]) {
  test(`a mod with ${name} is stopped, and the game goes on without it`, async () => {
    const tab = await Tab.open(context, { fragment: fragmentOf(modded(`function onChain() ${runaway} end`)), size: SMALL });
    // The move is refused, and can be made again once the mod has been left out.
    const result = await tab.repeat(WINNING_KEYS, () => window.heard[0]?.detail);
    assert.deepEqual(result, { status: "won", score: 360 });
  });
}

test("replays of the desktop verify, and a changed one does not", async () => {
  const tab = await Tab.open(context, { size: SMALL });
  const verdict = async (...file) => {
    await tab.drop(...file);
    const { detail } = await tab.event("replay");
    await tab.press("Escape");
    return detail.cause ?? detail.verified;
  };
  const sameEverywhere = inProject("tests/data/same-everywhere.replay");
  assert.equal(await verdict(sameEverywhere), true);
  assert.match(await verdict("changed.replay", readFileSync(sameEverywhere, "utf8").replace("3549599", "1")), /record says/);
  assert.match(await verdict(inProject("tests/data/too-much-memory.replay")), /64 MiB/);
  // Blobs against blocks, with garbage both ways.
  ochimono("match", "--rules", "tsu,tetromino", "--cpu", "2,3", "--seed", "page", "--mod", "hot-streak", "--record", "match");
  const [match] = readdirSync(join(scratch, "match"));
  assert.equal(await verdict(join(scratch, "match", match)), true);
});

test("two tabs keep each other's progress", async () => {
  const other = KNOCK_ON.replace("at_least = 2", "at_least = 1");
  const first = await Tab.open(context, { fragment: fragmentOf(KNOCK_ON), size: SMALL });
  const second = await Tab.open(context, { fragment: fragmentOf(other), size: SMALL });
  await win(second);
  await first.page.bringToFront();
  await win(first);
  assert.equal((await first.stored("progress.toml")).match(/solved = true/g).length, 2);
});

test("a win that full storage has refused is saved once there is room", async () => {
  const tab = await Tab.open(context, { fragment: fragmentOf(KNOCK_ON), size: SMALL });
  await tab.page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        for (;;) localStorage.setItem(`filler ${localStorage.length}`, "x".repeat(size));
      } catch {}
    }
  });
  await win(tab);
  const isLeavingQuestioned = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  assert.equal(await tab.page.evaluate(isLeavingQuestioned), true);
  await tab.page.evaluate(() => localStorage.clear());
  assert.equal(await tab.page.evaluate(isLeavingQuestioned), false);
  assert.match(await tab.stored("progress.toml"), /solved = true/);
});

test("a sandboxed frame, which has no storage, plays and tells its parent", { skip: IS_FIREFOX }, async () => {
  publish(KNOCK_ON);
  const file = write("parent.html", `
    <script>onmessage = ({ data }) => dispatchEvent(new CustomEvent(data.type, data))</script>
    <iframe src="level.html" sandbox="allow-scripts" width="700" height="550"></iframe>`);
  const tab = await Tab.open(context, { file, size: SMALL });
  await tab.click(30, 530);
  assert.deepEqual(await win(tab), { status: "won", score: 360 });
});

test("a pack installs from a drop, and a mod's art is drawn in a worker", async () => {
  const tab = await Tab.open(context, { size: SMALL });
  ochimono("pack", inProject("levels/basics"), "-o", "basics.ochipack");
  await tab.drop(join(scratch, "basics.ochipack"));
  await tab.repeat("Enter", isStored, "03-knock-on.toml");
  assert.match(await tab.stored("packs/.*/1/03-knock-on.toml"), /Knock-on/);
  await tab.drop("skinned.toml", `mods = ["orchard"]\n${KNOCK_ON}`);
  assert.equal((await win(tab)).score, 360);
  assert.deepEqual(tab.errors, []);
});

test("the desktop's data imports", async () => {
  ochimono("convert", write("level.toml", KNOCK_ON), "-o", "levels/moved.toml");
  ochimono("export", "-o", "mine.ochidata");
  const tab = await Tab.open(context, { size: SMALL });
  await tab.drop(join(scratch, "mine.ochidata"));
  await tab.repeat("Enter", isStored, "moved.toml");
  assert.match(await tab.stored("levels/moved.toml"), /Knock-on/);
});

test("a puzzle is won by touch on a phone", { skip: IS_FIREFOX }, async () => {
  const tab = await Tab.open(context, { fragment: fragmentOf(KNOCK_ON), size: PHONE });
  const [left, drop] = [43, 195];
  for (const x of [left, left, drop]) await tab.tap(x, PHONE.height - 42);
  assert.equal((await tab.event("result")).detail.status, "won");
});

for (const [lack, prepare, message] of [
  ["WebGL", () => void (HTMLCanvasElement.prototype.getContext = () => null), /needs WebGL/],
  ["wasm exceptions", () => void (WebAssembly.validate = () => false), /too old/],
]) {
  test(`a browser with no ${lack} is told so`, async () => {
    const tab = await Tab.open(context, { prepare, waits: false });
    assert.match(await tab.until(() => document.querySelector("[data-failure]")?.textContent), message);
  });
}
