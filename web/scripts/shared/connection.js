// A WebSocket that notices when it is dead, and comes back by itself.

const HEARTBEAT_MS = 20_000;
const TIMEOUT_MS = 8_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5_000;

const BLOCKED =
  "The server answers, but the network blocks WebSockets, which this page needs. " +
  "Tell whoever runs the server: a proxy must pass on the Upgrade header.";

/** @type {string | undefined} The version of the pages that the server had when this one loaded. */
let loadedVersion;

/**
 * Reloads the page if the server has been upgraded, since its frames may have changed.
 * @returns {Promise<boolean>} Whether the server answered.
 */
async function checkVersion() {
  const reply = await fetch("version").catch(() => undefined);
  const version = reply?.ok ? await reply.text().catch(() => "") : "";
  // A Wi-Fi network's sign-in page can answer in the server's place.
  if (!version.startsWith("hurklehall ")) return false;
  loadedVersion ??= version;
  if (version !== loadedVersion) location.reload();
  return true;
}

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {number | undefined} Ends a silence, or starts a retry. */
  #timer;
  #retryMs = FIRST_RETRY_MS;
  #wanted = true;
  /** How many sockets in a row have failed to open while plain requests worked. */
  #refusals = 0;
  /** What `onLost` is told, unless the network blocks WebSockets. */
  offlineMessage = "You are offline. Trying to get back in…";
  #url;
  #protocols;
  #onFrame;
  #onLost;

  /**
   * @param {string} path
   * @param {(frame: string) => void} onFrame
   * @param {(why: string) => void} onLost Called with a sentence to show when the connection has
   *   gone, and will be tried again.
   * @param {string[]} [protocols] The subprotocols to offer.
   */
  constructor(path, onFrame, onLost, protocols = []) {
    this.#protocols = protocols;
    this.#url = new URL(path, location.href).href.replace(/^http/, "ws");
    this.#onFrame = onFrame;
    this.#onLost = onLost;
    // After a sleep or a change of network, a socket can look open and lead nowhere.
    const ping = () => this.send(new Uint8Array());
    setInterval(ping, HEARTBEAT_MS);
    for (const event of ["online", "offline", "visibilitychange"]) addEventListener(event, ping);
    this.open();
  }

  open() {
    this.#drop();
    this.#wanted = true;
    const socket = new WebSocket(this.#url, this.#protocols);
    this.#socket = socket;
    this.#expectAnswer();
    const versionCheck = checkVersion();
    socket.onclose = async () => {
      this.#lose();
      const serverAnswers = await versionCheck;
      this.#refusals = serverAnswers ? this.#refusals + 1 : 0;
    };
    socket.onopen = () => {
      this.#refusals = 0;
      socket.onclose = () => this.#lose();
    };
    socket.onmessage = ({ data }) => {
      this.#clearTimer();
      if (typeof data === "string") this.#onFrame(data);
    };
  }

  /** Says that the server has let this connection in, so that the next retry need not wait long. */
  settled() {
    this.#retryMs = FIRST_RETRY_MS;
  }

  /** Stays closed until it is opened again. */
  close() {
    this.#wanted = false;
    this.#drop();
  }

  /**
   * @param {string | Uint8Array<ArrayBuffer>} frame
   * @returns {boolean} Whether there was a connection to send it on.
   */
  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(frame);
    this.#expectAnswer();
    return true;
  }

  #expectAnswer() {
    this.#timer ??= setTimeout(() => this.#lose(), TIMEOUT_MS);
  }

  #clearTimer() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #drop() {
    this.#clearTimer();
    if (!this.#socket) return;
    this.#socket.onopen = null;
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #lose() {
    this.#drop();
    if (!this.#wanted) return;
    // Spread out, so that a whole class does not come back in the same instant.
    this.#timer = setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    // One refusal can be a server that was just starting.
    this.#onLost(this.#refusals >= 2 ? BLOCKED : this.offlineMessage);
  }
}
