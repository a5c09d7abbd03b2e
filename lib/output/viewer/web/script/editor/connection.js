// The server, as the tools see it: the project's state, its two maps, and what can be done.
import { unpackServed } from '../unpack.js';

/** @typedef {import('../build.js').Build} Build */

/**
 * @typedef {object} Diagnostic
 * @property {'warning' | 'gate' | 'error' | 'system'} severity
 * @property {string} name
 * @property {string | null} file
 * @property {number} line or 0
 * @property {string} message
 * @property {string | null} hint
 * @property {string[]} keys
 * @property {[number, number] | null} at a pixel of the map
 */

/**
 * A line of the edits file that the ledger has not recorded.
 * @typedef {object} PendingLine
 * @property {number} number
 * @property {string} words
 * @property {string[]} did
 * @property {string[]} issued each LEVEL/KEY
 * @property {string[]} retired
 */

/**
 * @typedef {object} ProjectState
 * @property {number} serial
 * @property {string} version
 * @property {string} title
 * @property {number} revision
 * @property {string | null} before the id of a map
 * @property {string | null} after
 * @property {boolean} isDrafted
 * @property {boolean} canApply
 * @property {string | null} redo
 * @property {{issued: number, retired: number, dormant: number, woken: number}[]} cost by level
 * @property {PendingLine[]} lines
 * @property {Diagnostic[]} diagnostics
 */

/** @typedef {string | {option: string}} Word */
/** @typedef {{words?: Word[], line?: number, retireNames?: boolean}} ActionFields */
/** @typedef {{outcome: 'done' | 'refused' | 'outdated' | 'lost', diagnostics: Diagnostic[]}} Answer */

// The server looks at the files when it is asked, so this is how soon a saved source shows.
const POLL_MS = 100;
const LOST_POLL_MS = 1000;

class ServerLost extends Error {}

/**
 * A server that was started anew has another token, and so is as good as gone.
 * @param {string} path @param {Record<string, string>} query @param {RequestInit} [init]
 */
async function askServer(path, query, init) {
  const token = new URLSearchParams(location.search).get('token') ?? '';
  const address = `${path}?${new URLSearchParams({ token, ...query })}`;
  const response = await fetch(address, init).catch(() => undefined);
  if (!response || response.status === 403) throw new ServerLost('the server does not answer');
  return response;
}

/** @param {Response} response */
async function refusalOf(response) {
  /** @type {Diagnostic} */
  const diagnostic = {
    ...{
      severity: 'error',
      name: 'bad-usage',
      file: null,
      line: 0,
      hint: null,
      keys: [],
      at: null,
    },
    message: (await response.text()).trim(),
  };
  return diagnostic;
}

export class Connection {
  /** @type {Build | undefined} The draft, or the last map that could be made. */
  after;
  /** @type {Build | undefined} As the ledger has it. */
  before;
  isLost = false;
  #waiting = 0;
  #seen = '';
  /** @type {Promise<unknown>} Requests go one at a time, so that states come in order. */
  #queue = Promise.resolve();
  /** @type {Map<string | null, Build | undefined>} By id. */
  #builds = new Map();
  /** @type {Record<'state' | 'maps', (() => void)[]>} */
  #listeners = { state: [], maps: [] };

  /** @param {ProjectState} state */
  constructor(state) {
    this.state = state;
  }

  static async open() {
    for (;;) {
      const response = await askServer('state', {});
      const connection = new Connection(await response.json());
      if (await connection.#take(connection.state)) {
        connection.#poll();
        return connection;
      }
    }
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  /** @param {'state' | 'maps'} event @param {() => void} listener */
  on(event, listener) {
    this.#listeners[event].push(listener);
  }

  /** @param {'state' | 'maps'} event */
  #tell(event) {
    for (const listener of this.#listeners[event]) listener();
  }

  /**
   * An action that waits behind another is made on what that one leads to, but never on a change
   * from elsewhere, which the designer has not seen.
   * @param {'edit' | 'undo' | 'redo' | 'apply'} action
   * @param {ActionFields} fields
   * @returns {Promise<Answer>}
   */
  async act(action, fields = {}) {
    if (!this.#waiting++) this.#seen = this.state.version;
    this.#tell('state');
    const answer = await this.#enqueue(() => this.#post(action, fields));
    this.#waiting--;
    this.#tell('state');
    return answer ?? { outcome: 'lost', diagnostics: [] };
  }

  /** @param {string} action @param {ActionFields} fields @returns {Promise<Answer>} */
  async #post(action, fields) {
    const response = await askServer(
      action,
      {},
      {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify({ ...fields, seen: this.#seen }),
      },
    );
    if (!response.ok) return { outcome: 'refused', diagnostics: [await refusalOf(response)] };
    const { outcome, diagnostics, state } = await response.json();
    if (outcome === 'done') this.#seen = state.version;
    await this.#take(state);
    return { outcome, diagnostics };
  }

  /**
   * Undefined if the server is gone.
   * @template T
   * @param {() => Promise<T | undefined>} job
   */
  #enqueue(job) {
    const done = this.#queue.then(job).catch((/** @type {unknown} */ error) => {
      if (!(error instanceof ServerLost)) reportError(error);
      return undefined;
    });
    this.#queue = done;
    return done;
  }

  async #poll() {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, this.isLost ? LOST_POLL_MS : POLL_MS));
      const wasLost = this.isLost;
      const isNews = await this.#enqueue(() => this.#look());
      this.isLost = isNews === undefined;
      if (this.isLost !== wasLost || isNews) this.#tell('state');
    }
  }

  async #look() {
    const response = await askServer('state', { known: String(this.state.serial) });
    return response.status === 200 && this.#take(await response.json());
  }

  /**
   * False if a map has been replaced meanwhile. The next look then finds the newer state.
   * @param {ProjectState} state
   */
  async #take(state) {
    /** @type {Map<string | null, Build | undefined>} */
    const builds = new Map();
    for (const id of [state.before, state.after]) {
      const build = id
        ? (builds.get(id) ?? this.#builds.get(id) ?? (await fetchMap(id)))
        : undefined;
      if (id && !build) return false;
      builds.set(id, build);
    }
    const [before, after] = [builds.get(state.before), builds.get(state.after)];
    const isOther = before !== this.before || after !== this.after;
    Object.assign(this, { state, before, after });
    this.#builds = builds;
    if (isOther) this.#tell('maps');
    return true;
  }
}

/** @param {string} id */
async function fetchMap(id) {
  const response = await askServer('map', { id });
  return response.ok ? unpackServed(await response.arrayBuffer()) : undefined;
}
