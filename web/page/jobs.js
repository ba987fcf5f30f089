// Runs each of the game's jobs in a worker of its own. A worker takes a while to start, so some are kept spare.

/**
 * @typedef {object} Job
 * @property {string} task The name of its type, for a profiler.
 * @property {number} entry The place of its code in the module's table of functions.
 * @property {boolean} usesFiles
 * @property {Uint8Array[]} requests Those that have not been started.
 * @property {Uint8Array[]} reports Those that the game has not taken. An empty one ends a request.
 * @property {Worker} [worker]
 * @property {boolean} [isBusy]
 * @property {boolean} [hasCrashed]
 * @property {boolean} [isHeavy] Whether its worker holds too much memory to be kept.
 */

const jobs = (() => {
  const MIN_SPARE_WORKERS = 2;
  const MAX_SPARE_WORKERS = 4;

  /** A module's memory never shrinks, so a worker that has used more than this is not kept. */
  const MAX_SPARE_BYTES = 96 << 20;

  /** How long a dropped job may take to finish before its worker is ended. Most have only a last message to send. */
  const GRACE_MILLISECONDS = 40;

  /** @type {Map<number, Job>} */
  const running = new Map();
  /** @type {Worker[]} */
  const spare = [];
  /** @type {WebAssembly.Module} */
  let module;
  let workerUrl = "";
  let lastNumber = 0;
  let isStartingWorker = false;
  let canStartWorkers = true;

  /** Gives spare workers to the jobs that wait, oldest first, and starts one more worker if that is needed. */
  function assignWorkers() {
    for (const job of running.values()) {
      if (job.worker) continue;
      job.worker = spare.pop();
      job.hasCrashed = !job.worker && !canStartWorkers;
      if (!job.worker) continue;
      listen(job, job.worker);
      startNextRequest(job);
    }
    if (spare.length < MIN_SPARE_WORKERS && canStartWorkers && !isStartingWorker) startWorker();
  }

  function startWorker() {
    isStartingWorker = true;
    const worker = new Worker(workerUrl);
    worker.onmessage = () => {
      isStartingWorker = false;
      keep(worker);
    };
    worker.onerror = () => {
      canStartWorkers = false;
      assignWorkers();
    };
    worker.postMessage({ module });
  }

  /** @param {Worker} worker */
  function keep(worker) {
    spare.push(worker);
    assignWorkers();
    if (spare.length > MAX_SPARE_WORKERS) spare.shift()?.terminate();
  }

  /**
   * @param {Job} job
   * @param {Worker} worker
   */
  function listen(job, worker) {
    worker.onerror = () => (job.hasCrashed = true);
    worker.onmessage = ({ data }) => {
      job.reports.push(data.report ?? new Uint8Array());
      if (data.report) return;
      job.isBusy = false;
      job.isHeavy = data.memoryBytes > MAX_SPARE_BYTES;
      startNextRequest(job);
    };
  }

  /** @param {Job} job */
  function startNextRequest(job) {
    const request = job.worker && !job.isBusy && job.requests.shift();
    if (!request) return;
    job.isBusy = true;
    const stored = job.usesFiles ? storage.copy() : undefined;
    const message = { task: job.task, entry: job.entry, request, queued: job.requests.length, stored };
    job.worker?.postMessage(message, [request.buffer]);
  }

  /** @param {Job} job */
  function releaseWorker({ worker, isBusy, isHeavy }) {
    if (!worker || isBusy || isHeavy) return worker?.terminate();
    worker.postMessage({ forget: true });
    keep(worker);
  }

  /** @param {number} number */
  const find = (number) => /** @type {Job} */ (running.get(number));

  return {
    /**
     * @param {WebAssembly.Module} compiled
     * @param {string} workerScript
     */
    open(compiled, workerScript) {
      module = compiled;
      workerUrl = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
      assignWorkers();
    },

    /**
     * Starts a job, and returns its number.
     * @param {string} task
     * @param {number} entry
     * @param {boolean} usesFiles
     */
    start(task, entry, usesFiles) {
      running.set(++lastNumber, { task, entry, usesFiles, requests: [], reports: [] });
      assignWorkers();
      return lastNumber;
    },

    /**
     * @param {number} number
     * @param {Uint8Array} request
     */
    send(number, request) {
      find(number).requests.push(request);
      startNextRequest(find(number));
    },

    /**
     * The job's next report, if it has come. This throws if none ever will.
     * @param {number} number
     */
    receive(number) {
      const job = find(number);
      if (job.hasCrashed && !job.reports.length) throw new Error(`${job.task} has crashed`);
      return job.reports.shift();
    },

    /** @param {number} number */
    end(number) {
      const job = find(number);
      running.delete(number);
      job.requests = [];
      if (job.isBusy) setTimeout(releaseWorker, GRACE_MILLISECONDS, job);
      else releaseWorker(job);
    },
  };
})();
