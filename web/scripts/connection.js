// A WebSocket that notices when it is dead, and comes back by itself.

const HEARTBEAT_MS = 20_000;
const TIMEOUT_MS = 8_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5_000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {number | undefined} Ends a silence, or starts a retry. */
  #timer;
  #retryMs = FIRST_RETRY_MS;
  #wanted = true;
  #url;
  #onFrame;
  #onLost;

  /**
   * @param {string} path
   * @param {(frame: string) => void} onFrame
   * @param {() => void} onLost Called when the connection has gone, and will be tried again.
   */
  constructor(path, onFrame, onLost) {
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
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#expectAnswer();
    socket.onclose = () => this.#lose();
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
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #lose() {
    this.#drop();
    if (!this.#wanted) return;
    // Spread out, so that a whole class does not come back in the same instant.
    this.#timer = setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    this.#onLost();
  }
}
