// Ending a challenge. Whatever would lose one asks first.

import { confirm } from "../shared/controls.js";

/** @import { Client } from "./client.js" */

/**
 * Resigns from the challenge that the player has boards left in, if they agree.
 * @param {Client} client
 * @param {string} question
 * @returns {Promise<boolean>} Whether they are now in none.
 */
export async function resign(client, question) {
  const { page } = client;
  const match = page?.match;
  if (!match?.is_challenge || !match.running || match.closed) return true;
  const rival = match.scoreboard.rows.find(({ number }) => number !== page?.number);
  const detail = `${rival?.name ?? "Your rival"} wins this match, and it counts in your record.`;
  if (!(await confirm(question, detail, "Resign"))) return false;
  // The match may have ended, and even its rematch begun, while the question was open.
  const now = client.page?.match;
  if (now?.id !== match.id) return false;
  return !now.running || !(await client.request("resign"));
}

/**
 * Sends a line that takes the player to another match or room.
 * @param {Client} client
 * @param {string} line
 * @returns {Promise<boolean>} Whether it was carried out.
 */
export async function goElsewhere(client, line) {
  const isFree = await resign(client, "Resign from your match first?");
  return isFree && !(await client.request(line));
}
