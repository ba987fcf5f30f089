// Files come by picker, drop and paste, and leave as downloads.

const files = (() => {
  /** The game's own limits are lower. This one only keeps a huge file out of memory. */
  const MAX_BYTES = 300 << 20;

  /** @type {wasm_bindgen.Game} */
  let game;

  /**
   * Gives a file to the game, and returns the path that it has there.
   * @param {File} file
   */
  async function receive(file) {
    const bytes = file.size > MAX_BYTES ? undefined : await file.arrayBuffer().catch(() => undefined);
    if (bytes) return wasm_bindgen.receiveFile(file.name, new Uint8Array(bytes));
    game.refuseFile(file.name);
  }

  /**
   * Opens the files of a drop or a paste, if it has any.
   * @param {Event} event
   * @param {DataTransfer | null} transfer
   */
  async function open(event, transfer) {
    if (!transfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    const paths = await Promise.all([...transfer.files].map(receive));
    game.dropFiles(paths.filter((path) => path !== undefined));
  }

  return {
    /** @param {wasm_bindgen.Game} started */
    connect(started) {
      game = started;
      addEventListener("drop", (event) => open(event, event.dataTransfer), true);
      addEventListener("paste", (event) => open(event, event.clipboardData), true);
    },

    /**
     * Shows the browser's picker.
     * @returns {Promise<string | undefined>} The path of the chosen file.
     */
    choose() {
      const input = Object.assign(document.createElement("input"), { type: "file" });
      return new Promise((resolve) => {
        input.oncancel = () => resolve(undefined);
        input.onchange = () => resolve(input.files?.length ? receive(input.files[0]) : undefined);
        input.click();
      });
    },

    /**
     * @param {string} name
     * @param {Uint8Array<ArrayBuffer>} bytes
     */
    download(name, bytes) {
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  };
})();
