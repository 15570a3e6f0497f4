// The teacher's sign-in, and the requests that carry it.

import { stored } from "../shared/dom.js";

/** @import { Addresses, Conflict, Failure, ImportReport } from "../../types/routes.js" */
/** @import { Overview, SignedIn, Slips } from "../../types/routes.js" */

/**
 * @typedef {Record<string, string | boolean | undefined>} Options Those that are empty are left
 *   out.
 */

/**
 * @typedef {{address: Addresses, "class-list": ImportReport, launch: SignedIn, overview: Overview,
 *   "sign-in": SignedIn, slips: Slips}} Replies What each route answers.
 */

/** Under a proxy's path the host has other pages, which could read whatever this one stored. */
export const canStoreSignIn = location.pathname === "/teach";
// A sign-in ends with its tab, unless the teacher says that the computer is their own.
const inTab = stored("sessionStorage", "teacher");
const onDevice = stored("localStorage", "teacher");
/** @type {string | null} */
let token = inTab.read() ?? onDevice.read();

/** A request that did nothing. Its message is for the teacher. */
export class Refused extends Error {
  /**
   * @param {string} message
   * @param {string[]} [columns] A file's columns, when choosing among them would help.
   * @param {Conflict[]} [conflicts]
   */
  constructor(message, columns = [], conflicts = []) {
    super(message);
    this.columns = columns;
    this.conflicts = conflicts;
  }
}

/** @returns {string | null} */
export function signInToken() {
  return token;
}

/**
 * @param {string} route
 * @param {Options} [options]
 * @param {Blob | string} [body]
 * @returns {Promise<Response>} It rejects with a `Refused` unless the server did what was asked.
 */
export async function post(route, options = {}, body = undefined) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && value !== "") query.set(name, `${value}`);
  }
  const reply = await fetch(`teach/${route}?${query}`, {
    method: "POST",
    headers: { "X-Sign-In": token ?? "" },
    body,
  }).catch(() => {
    throw new Refused(
      body instanceof Blob
        ? "The file could not be sent. Check the connection, and choose the file again."
        : "The server cannot be reached.",
    );
  });
  if (reply.ok) return reply;
  // A proxy's refusal is not JSON, and says nothing about the sign-in.
  /** @type {Partial<Failure> | undefined} */
  const refusal = await reply.json().catch(() => undefined);
  if (refusal && reply.status === 401 && token && route !== "launch") forget();
  throw new Refused(
    refusal?.message ?? `The request was refused, with status ${reply.status}.`,
    refusal?.columns,
    refusal?.conflicts,
  );
}

/**
 * As `post`, for a route that answers in JSON.
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {Options} [options]
 * @param {Blob | string} [body]
 * @returns {Promise<Replies[Route]>}
 */
export async function postForJson(route, options = {}, body = undefined) {
  const reply = await post(route, options, body);
  return reply.json();
}

/** @returns {Promise<string | undefined>} Why the key must not be typed here, if it must not. */
export async function refusalOfConnection() {
  const reply = await fetch("teach/check", { method: "POST" }).catch(() => undefined);
  if (reply?.status === 401) return undefined;
  const refusal = await reply?.json().catch(() => undefined);
  return refusal?.message ?? "The server cannot be reached. Reload the page to try again.";
}

/**
 * @param {"sign-in" | "launch"} route
 * @param {string} secret The key, or the token of the link that the server opened.
 * @param {boolean} isRemembered
 */
export async function signIn(route, secret, isRemembered) {
  const reply = await postForJson(route, {}, secret);
  token = reply.token;
  if (canStoreSignIn) (isRemembered ? onDevice : inTab).save(token);
}

export async function signOut() {
  // Even if the server cannot be told, this browser must not stay signed in.
  await post("sign-out").catch(() => undefined);
  forget();
}

/** The reload drops all that is on screen of the class. */
function forget() {
  inTab.save(null);
  // Another tab may have signed in afresh.
  if (onDevice.read() === token) onDevice.save(null);
  location.reload();
}
