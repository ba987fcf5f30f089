// The page around the game: its address, its events, and its coming and going.

const page = (() => {
  /** The page as it came, before anything has changed it. */
  const pristine = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

  /** @type {wasm_bindgen.Game | undefined} */
  let game;

  /**
   * Whether the game has a use for a key that the browser would act on too.
   * @param {KeyboardEvent} event
   */
  function isGameKey(event) {
    if (event.ctrlKey || event.metaKey) return /^([adegmyz]|enter)$/i.test(event.key) && !event.altKey;
    const isTyping = event.target instanceof HTMLInputElement;
    return /^F(2|5|9|10|11)$/.test(event.key) || (!isTyping && /^([/']|Page.+|Home|End)$/.test(event.key));
  }

  return {
    /** @param {string} id */
    element: (id) => /** @type {HTMLElement} */ (document.getElementById(id)),

    /** The page's own HTML, for the game to publish a level in. */
    source: () => `<!doctype html>\n${pristine.outerHTML}`,

    /** A page on the user's disk has no address that a friend could open, and its path is private. */
    address: () => (location.protocol.startsWith("http") ? location.href.split("#")[0] : undefined),

    language: () => navigator.language,

    /**
     * Tells the page's host what has happened.
     * @param {string} name
     * @param {string} detailJson
     */
    announce(name, detailJson) {
      const type = `ochimono-${name}`;
      const detail = JSON.parse(detailJson);
      // A listener must not run inside the game's frame.
      queueMicrotask(() => {
        dispatchEvent(new CustomEvent(type, { detail }));
        if (parent !== window) parent.postMessage({ type, detail }, "*");
      });
    },

    /** @param {boolean} isOn */
    setFullScreen(isOn) {
      const change = isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
      // A browser allows it only just after a key or a tap.
      change?.catch(() => {});
    },

    /** Pastes the clipboard's text, for a button. Where the browser refuses, the user can paste it into a prompt. */
    async requestPaste() {
      const text = await navigator.clipboard?.readText().catch(() => undefined);
      game?.paste(text ?? prompt() ?? "");
    },

    /**
     * @param {wasm_bindgen.Game} started
     * @param {HTMLCanvasElement} canvas
     */
    connect(started, canvas) {
      game = started;
      canvas.focus({ preventScroll: true });
      addEventListener("keydown", (event) => isGameKey(event) && event.preventDefault(), true);
      addEventListener("hashchange", () => location.hash && started.openFragment(location.hash.slice(1)));
      // A phone may end a hidden page with no further event.
      document.addEventListener("visibilitychange", () => document.hidden && started.save());
      addEventListener("beforeunload", (event) => started.save() || event.preventDefault());
      addEventListener("pagehide", (event) => {
        if (event.persisted) return;
        started.close();
        storage.unlockAll();
      });
    },
  };
})();
