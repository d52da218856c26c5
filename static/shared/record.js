// This browser's record, which the server keeps. Local storage holds only what the server has not been sent yet: new
// range scores, and the scores and games of VibeWars that earlier releases kept there.
import { requestJson } from './api.js';
import { StoredObject } from './storage.js';

/** @import { ListedGame } from './record-messages.js' */

const MAX_SCORE = 2 ** 32 - 1;

export const unsentScores = new StoredObject('val.range');
const wars = new StoredObject('val.wars');

/** @param {unknown} score @returns {score is number} */
export const isScore = (score) => Number.isInteger(score) && Number(score) > 0 && Number(score) <= MAX_SCORE;

/**
 * Sends what local storage holds, and removes it once the server has it. After a failure it stays for the next try.
 * @returns {Promise<boolean>} Whether anything was sent.
 */
export async function uploadLocalRecord() {
  const scores = Object.entries(unsentScores.read()).filter(([, score]) => isScore(score));
  const { games: oldList } = wars.read();
  const games = Array.isArray(oldList) ? oldList.map((game) => game?.id).filter((id) => typeof id === 'string') : [];
  if (scores.length + games.length === 0) return false;
  try {
    await requestJson('/api/me/import', 'POST', { range: Object.fromEntries(scores), games });
  } catch {
    return false;
  }
  // A better score may have been set meanwhile.
  const sent = scores.filter(([drill, score]) => unsentScores.read()[drill] === score);
  unsentScores.write(Object.fromEntries(sent.map(([drill]) => [drill, undefined])));
  if (games.length > 0) wars.write({ games: undefined });
  return true;
}

export function clearLocalRecord() {
  unsentScores.write(Object.fromEntries(Object.keys(unsentScores.read()).map((drill) => [drill, undefined])));
  wars.write({ games: undefined });
}

/**
 * The parts of the record that the games show, with whatever local storage held.
 * @returns {Promise<{ range: Record<string, number>, games: ListedGame[], levels_beaten: number[] }>}
 */
export async function fetchRecord() {
  await uploadLocalRecord();
  return requestJson('/api/me?limit=1');
}
