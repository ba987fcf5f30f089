// Unpacks the module and starts the game, or says why it cannot.

/** What the page says before the game can say anything, in English and in Japanese. */
const MESSAGES = {
  oldBrowser: [
    "This browser is too old for Ochimono, which needs WebAssembly with exceptions and SIMD. Please update it.",
    "このブラウザーは古いため、Ochimono を実行できません。例外と SIMD に対応した WebAssembly が必要です。ブラウザーを更新してください。",
  ],
  noWebGl: [
    "Ochimono needs WebGL, which is off in this browser. Turn on graphics acceleration in its settings, or try another browser.",
    "Ochimono には WebGL が必要ですが、このブラウザーでは無効です。設定でグラフィックアクセラレーションを有効にするか、別のブラウザーをお試しください。",
  ],
  damaged: [
    "This copy of the page is damaged or cut short. Please download it again.",
    "このページのファイルは壊れているか、途中で切れています。もう一度ダウンロードしてください。",
  ],
  crashed: [
    "Ochimono has stopped because of an error. What it had saved is safe. Reload the page to go on.",
    "エラーのため Ochimono が停止しました。保存済みのデータは無事です。ページを再読み込みしてください。",
  ],
};

/** A module whose one function is `try end`, then `i32.const 0`, `i8x16.splat` and `drop`. */
const FEATURE_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 12, 1, 10, 0, 6, 64, 11, 65, 0, 253, 15, 26, 11,
];

/**
 * Covers the game with a message, unless one that is more exact already does.
 * @param {keyof typeof MESSAGES} name
 * @param {unknown} [cause]
 */
function fail(name, cause = "") {
  const box = page.element("message");
  if (box.dataset.failure) return;
  box.dataset.failure = name;
  box.textContent = `${MESSAGES[name][page.language().startsWith("ja") ? 1 : 0]}\n\n${cause}`;
  box.hidden = false;
}

/** Compiles the game, which the page holds as gzip in Base64. */
async function compile() {
  const text = atob(page.element("module").textContent);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

async function start() {
  const hasFeatures = globalThis.WebAssembly?.validate(new Uint8Array(FEATURE_PROBE));
  if (!hasFeatures || !("DecompressionStream" in globalThis)) return fail("oldBrowser");
  const module = await compile().catch((error) => fail("damaged", error));
  if (!module) return;
  jobs.open(module, page.element("bindings").textContent + page.element("worker").textContent);
  await wasm_bindgen({ module_or_path: module });

  const canvas = /** @type {HTMLCanvasElement} */ (page.element("game"));
  const content = page.element("ochimono-content").textContent;
  const game = await wasm_bindgen.openGame(canvas, content, location.hash.slice(1)).catch((error) => {
    fail(error instanceof WebAssembly.RuntimeError ? "crashed" : "noWebGl", error);
  });
  if (!game) return;
  page.element("message").hidden = true;
  page.connect(game, canvas);
  files.connect(game);
}

addEventListener("error", (event) => {
  // The game cannot go on after an error that has passed through its code.
  if (/wasm/.test(event.error?.stack)) fail("crashed", event.message);
});
start().catch((error) => fail("crashed", error));
