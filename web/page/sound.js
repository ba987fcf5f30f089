// Plays the game's samples. They come as pairs, for the left ear and the right.

const sound = (() => {
  /** How often the game is asked for the sounds that it has made. */
  const TICK_MILLISECONDS = 12;

  /** How far ahead music begins after a silence, so that its next piece comes in time. */
  const LEAD_SECONDS = 0.05;

  /** @type {{ context: AudioContext, limiter: AudioNode, music: GainNode } | undefined} */
  let output;
  let musicGain = 0;
  /** When the queued music ends, by the context's clock. */
  let musicEnd = 0;

  /** @param {number} sampleRate */
  function open(sampleRate) {
    const context = new AudioContext({ sampleRate });
    const limiter = new DynamicsCompressorNode(context, { threshold: -3, knee: 0, ratio: 20 });
    const music = new GainNode(context, { gain: musicGain });
    music.connect(limiter).connect(context.destination);
    return { context, limiter, music };
  }

  /**
   * Plays samples into `node` from the time `start`, and returns their length in seconds.
   * @param {Float32Array} samples
   * @param {AudioNode} node
   * @param {number} start
   */
  function schedule(samples, node, start) {
    if (!samples.length) return 0;
    const buffer = node.context.createBuffer(2, samples.length / 2, node.context.sampleRate);
    for (const ear of [0, 1]) {
      const channel = buffer.getChannelData(ear);
      for (let frame = 0; frame < channel.length; frame++) channel[frame] = samples[2 * frame + ear];
    }
    const source = new AudioBufferSourceNode(node.context, { buffer });
    source.connect(node);
    source.start(start);
    return buffer.duration;
  }

  return {
    /**
     * Opens the device at the first key or tap, and calls `tick` from then on.
     * @param {number} sampleRate
     * @param {() => void} tick
     */
    start(sampleRate, tick) {
      function wake() {
        if (!output) setInterval(tick, TICK_MILLISECONDS);
        output ??= open(sampleRate);
        if (output.context.state !== "running") output.context.resume();
      }
      for (const type of ["keydown", "pointerup"]) addEventListener(type, wake, true);
    },

    /** A hidden tab is silent. */
    isRunning: () => output?.context.state === "running" && !document.hidden,

    /**
     * @param {Float32Array} samples
     * @param {number} gain
     */
    play(samples, gain) {
      if (!output) return;
      const node = new GainNode(output.context, { gain });
      node.connect(output.limiter);
      schedule(samples, node, 0);
    },

    /** @param {Float32Array} samples */
    queueMusic(samples) {
      if (!output) return;
      const { currentTime, sampleRate } = output.context;
      // A start between two samples would click.
      if (musicEnd < currentTime) musicEnd = Math.ceil((currentTime + LEAD_SECONDS) * sampleRate) / sampleRate;
      musicEnd += schedule(samples, output.music, musicEnd);
    },

    queuedSeconds: () => musicEnd - (output?.context.currentTime ?? 0),

    /** @param {number} gain */
    setMusicGain(gain) {
      musicGain = gain;
      output?.music.gain.setTargetAtTime(gain, output.context.currentTime, 0.02);
    },
  };
})();
