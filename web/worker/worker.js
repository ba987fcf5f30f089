// A worker. It runs the requests that web/page/jobs.js sends it.

/** @type {{ request: Uint8Array, stored?: Map<string, string> }} */
let current = { request: new Uint8Array() };

/** The page that owns the job. */
const owner = {
  request: () => current.request,

  /** @param {Uint8Array} report */
  tell: (report) => postMessage({ report }, [report.buffer]),
};

/** The player's files, as they were when the request began. Only the page changes them. */
const storage = {
  /** @param {string} path */
  get: (path) => current.stored?.get(path),

  /** @param {string} prefix */
  paths: (prefix) => [...(current.stored?.keys() ?? [])].filter((path) => path.startsWith(prefix)),

  set: () => "forbidden",
};

onmessage = async ({ data: { module } }) => {
  const { memory } = await wasm_bindgen({ module_or_path: module });
  const functions = wasm_bindgen.becomeWorker();
  onmessage = ({ data }) => {
    if (data.forget) return wasm_bindgen.forgetJob();
    current = data;
    functions.get(data.entry)(data.queued);
    postMessage({ memoryBytes: memory.buffer.byteLength });
  };
  postMessage({});
};

// The page hears of a thrown error, but not of a failed promise.
onunhandledrejection = (event) => reportError(event.reason);
