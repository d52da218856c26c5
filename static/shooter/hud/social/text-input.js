// Fields for names and chat. The server alone judges their length: it counts grapheme clusters, which browsers divide
// differently from one version to the next.
import { element } from '../../../shared/dom.js';

/** In UTF-16 code units. More than any text that the server accepts, and too few to overflow a 4 KiB message. */
const MAX_LENGTH = 1300;

/** @param {Record<string, string | boolean>} attributes */
export const textInput = (attributes) =>
  element('input', { type: 'text', dir: 'auto', maxlength: MAX_LENGTH, ...attributes });

/**
 * What was typed, without control codes, which JSON makes six times longer, or half an emoji, which it cannot carry.
 * @param {HTMLInputElement} input
 */
export const textOf = (input) =>
  input.value
    .replaceAll('\t', ' ')
    .replace(/[\p{Cc}\p{Cs}]/gu, '')
    .trim();

let lastRequestId = 0;

/** A number by which the server's answer to a name or a chat line is recognised. */
export const nextRequestId = () => ++lastRequestId;
