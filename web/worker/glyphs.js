// Draws the letters that the game's own fonts lack, such as Japanese, for the pictures that it makes.

const glyphs = (() => {
  /**
   * @param {number} size
   * @param {OffscreenCanvas} canvas
   */
  function pen(size, canvas = new OffscreenCanvas(1, 1)) {
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    return Object.assign(context, { font: `${size}px system-ui, sans-serif`, fillStyle: "white" });
  }

  return {
    /**
     * The width and height of the letter's picture, the offset of its corner from the pen, and the pen's advance.
     * @param {string} text
     * @param {number} size
     */
    measure(text, size) {
      const metrics = pen(size).measureText(text);
      const left = -Math.ceil(metrics.actualBoundingBoxLeft) - 1;
      const top = -Math.ceil(metrics.actualBoundingBoxAscent) - 1;
      const width = Math.ceil(metrics.actualBoundingBoxRight) + 1 - left;
      const height = Math.ceil(metrics.actualBoundingBoxDescent) + 1 - top;
      return [width, height, left, top, metrics.width];
    },

    /**
     * @param {string} text
     * @param {number} size
     */
    draw(text, size) {
      const [width, height, left, top] = glyphs.measure(text, size);
      const context = pen(size, new OffscreenCanvas(width, height));
      context.fillText(text, -left, -top);
      return context.getImageData(0, 0, width, height).data;
    },
  };
})();
