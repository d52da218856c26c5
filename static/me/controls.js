// Helpers for the controls that the server has drawn.
import { fill } from '../shared/dom.js';

/**
 * @template {HTMLElement} [Found=HTMLElement]
 * @param {string} selector
 */
export const find = (selector) => /** @type {Found} */ (document.querySelector(selector));

/**
 * Runs `work` when `button` is pressed, once at a time, and shows in `problem` why it failed.
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} problem
 * @param {() => Promise<unknown>} work
 */
export function onPress(button, problem, work) {
  button.addEventListener('click', async () => {
    button.disabled = true;
    fill(problem);
    await work().catch((error) => fill(problem, error.message));
    button.disabled = false;
  });
}
