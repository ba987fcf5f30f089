// The player's files in `localStorage`, by path, and the locks between tabs.

const storage = (() => {
  const FILE = "ochimono:";
  const LOCK = "ochimono-lock:";

  /** A new file must leave this much room, so that replays never keep progress from being saved. */
  const RESERVED_CHARACTERS = 100_000;

  /** A tab renews its locks this often. One that is far older is what a crash has left. */
  const RENEW_MILLISECONDS = 20_000;
  const STALE_MILLISECONDS = 150_000;

  /** `undefined` where the browser forbids storage, as in a sandboxed frame. */
  const area = (() => {
    try {
      return localStorage ?? undefined;
    } catch {
      return undefined;
    }
  })();

  /** @type {Set<string>} */
  const held = new Set();

  function renewLocks() {
    try {
      for (const path of held) area?.setItem(LOCK + path, String(Date.now()));
    } catch {
      // With no room for a lock, there is none for its file either, and saving that says so.
    }
  }
  setInterval(renewLocks, RENEW_MILLISECONDS);

  return {
    /** @param {string} path */
    get: (path) => area?.getItem(FILE + path),

    /**
     * @param {string} path
     * @param {string} value
     * @returns {"full" | "forbidden" | undefined} Why it was not stored.
     */
    set(path, value) {
      if (!area) return "forbidden";
      const key = FILE + path;
      try {
        if (area.getItem(key) === null) area.setItem(key, value + " ".repeat(RESERVED_CHARACTERS));
        area.setItem(key, value);
      } catch {
        return area.length ? "full" : "forbidden";
      }
    },

    /** @param {string} path */
    remove: (path) => area?.removeItem(FILE + path),

    /** @param {string} prefix */
    paths: (prefix) =>
      Object.keys(area ?? {})
        .filter((key) => key.startsWith(FILE + prefix))
        .map((key) => key.slice(FILE.length)),

    /** A copy of every file, for a worker. */
    copy: () => new Map(storage.paths("").map((path) => [path, storage.get(path) ?? ""])),

    /**
     * Takes a lock, and returns whether it was free.
     * @param {string} path
     */
    lock(path) {
      const age = Date.now() - Number(area?.getItem(LOCK + path) ?? 0);
      if (held.has(path) || age < STALE_MILLISECONDS) return false;
      held.add(path);
      renewLocks();
      return true;
    },

    /** @param {string} path */
    unlock(path) {
      held.delete(path);
      area?.removeItem(LOCK + path);
    },

    unlockAll() {
      for (const path of held) storage.unlock(path);
    },
  };
})();
