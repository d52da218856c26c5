// Reads a number as people type it, in any locale.

/** The comma, the Arabic decimal separator, the ideographic full stop and comma, and the middle dot. */
const DECIMAL_SEPARATORS = /[,\u066b\u060c\u3002\u3001\u00b7]/g;
const DIGIT = /\p{Nd}/u;

/**
 * Unicode encodes every script's digits in order, in runs of ten from zero.
 * @param {string} digit
 */
function digitValue(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let offset = 0;
  while (DIGIT.test(String.fromCodePoint(code - offset - 1))) offset++;
  return offset % 10;
}

/**
 * Accepts either decimal separator, any script's digits, and a unit after the number. No setting is large enough for a
 * comma to mean thousands.
 * @param {string} text
 * @returns {number} NaN unless the text is one number.
 */
export function parseNumber(text) {
  const ascii = text
    .normalize('NFKC')
    .replace(/\p{Nd}/gu, (digit) => String(digitValue(digit)))
    .replace(DECIMAL_SEPARATORS, '.');
  return Number(/^\s*([+-]?(?:\d+\.?\d*|\.\d+))\s*(?:%|°|px)?\s*$/.exec(ascii)?.[1]);
}
