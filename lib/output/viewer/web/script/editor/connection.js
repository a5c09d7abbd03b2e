// The server, as the tools see it: the project's state, its two maps, and what can be done.
import { unpackPatch, unpackServed } from '../unpack.js';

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
 * @property {import('../unpack.js').Patch | null} patch makes `after` from an earlier map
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

/** Its message is for the designer. */
class ServerLost extends Error {}

/** @param {ArrayBuffer} body */
const textIn = (body) => new TextDecoder().decode(body).trim();

/**
 * The whole answer. A server that was started anew has another token, and so is as good as gone.
 * @param {string} path @param {Record<string, string>} query @param {RequestInit} [init]
 */
async function askServer(path, query, init) {
  const token = new URLSearchParams(location.search).get('token') ?? '';
  const reply = await fetch(`${path}?${new URLSearchParams({ token, ...query })}`, init)
    .then(async (response) => ({ status: response.status, body: await response.arrayBuffer() }))
    .catch(() => undefined);
  if (!reply || reply.status === 403) throw new ServerLost('mapc serve does not answer.');
  if (reply.status >= 500) throw new ServerLost(textIn(reply.body));
  return reply;
}

/** @param {string} id */
async function fetchMap(id) {
  const { status, body } = await askServer('map', { id });
  return status === 200 ? unpackServed(body) : undefined;
}

/** @param {string} message @returns {Answer} */
function refusalOf(message) {
  const nowhere = { file: null, line: 0, keys: [], at: null };
  return {
    outcome: 'refused',
    diagnostics: [{ severity: 'error', name: 'bad-usage', message, hint: null, ...nowhere }],
  };
}

export class Connection {
  /** @type {Build | undefined} The draft, or the last map that could be made. */
  after;
  /** @type {Build | undefined} As the ledger has it. */
  before;
  /** Why the server is taken to be gone, while it is. */
  failure = '';
  #waiting = 0;
  #seen = '';
  /** @type {Promise<unknown>} Requests go one at a time, so that states come in order. */
  #queue = Promise.resolve();
  /** @type {Map<string | null, Build | undefined>} By id. */
  #builds = new Map();
  /** It reports a listener's exception, and goes on to the next. */
  #events = new EventTarget();

  /** @param {ProjectState} state */
  constructor(state) {
    this.state = state;
  }

  static async open() {
    for (;;) {
      const { body } = await askServer('state', {});
      const connection = new Connection(JSON.parse(textIn(body)));
      if (await connection.#take(connection.state)) {
        connection.#poll();
        return connection;
      }
    }
  }

  get isLost() {
    return Boolean(this.failure);
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  /** @param {'state' | 'maps'} event @param {() => void} listener */
  on(event, listener) {
    this.#events.addEventListener(event, listener);
  }

  /** @param {'state' | 'maps'} event */
  #tell(event) {
    this.#events.dispatchEvent(new Event(event));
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
    const request = {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ ...fields, seen: this.#seen }),
    };
    const { status, body } = await askServer(action, {}, request);
    if (status !== 200) return refusalOf(textIn(body));
    const { outcome, diagnostics, state } = JSON.parse(textIn(body));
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
      const isLost = error instanceof ServerLost;
      if (!isLost) reportError(error);
      // The first reason stays, as a server that has told one then ends.
      this.failure ||= isLost ? error.message : 'The page cannot read what mapc serve sent.';
      return undefined;
    });
    this.#queue = done;
    return done;
  }

  async #poll() {
    for (;;) {
      const { state } = this;
      await new Promise((resolve) => setTimeout(resolve, this.isLost ? LOST_POLL_MS : POLL_MS));
      // An action brings the state too, and its frame is not to wait for a look.
      if (this.isBusy || this.state !== state) continue;
      const isNews = await this.#enqueue(() => this.#look());
      if (isNews || this.isLost) this.#tell('state');
    }
  }

  async #look() {
    const { status, body } = await askServer('state', { known: String(this.state.serial) });
    const isNews = (status === 200 && (await this.#take(JSON.parse(textIn(body))))) || this.isLost;
    this.failure = '';
    return isNews;
  }

  /**
   * False if a map has been replaced meanwhile. The next look then finds the newer state.
   * @param {ProjectState} state
   */
  async #take(state) {
    /** @type {Map<string | null, Build | undefined>} */
    const builds = new Map();
    const base = state.patch && this.#builds.get(state.patch.base);
    if (state.patch && base && !this.#builds.has(state.after))
      builds.set(state.after, unpackPatch(state.patch, base));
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
