// The tops of buildings. The lower half of the panel is already wall; what is painted above it makes the skyline.
import { FAINT_HIGHLIGHT, FAINT_SHADOW, HIGHLIGHT, SHADOW } from './pen.js';
import { BLOSSOM, blooms, foliage } from './plants.js';
/** @import { Pen } from './pen.js' */
/** @import { Theme } from './themes.js' */

/** @param {Pen} pen @param {string} trim */
function cornice(pen, trim) {
  pen.band(FAINT_SHADOW, 1, 7);
  pen.band(FAINT_SHADOW, 3, 5);
  for (let x = 1.25; x < pen.width; x += 5) pen.ledge(trim, x, 4.5, 2.5, 3);
  pen.ledge(trim, 0, 7.5, pen.width, 2.5);
}

/** @param {Pen} pen @param {Theme} theme @param {boolean} ornate */
export function terracottaRoof(pen, { trim }, ornate) {
  cornice(pen, trim);
  if (ornate) {
    pen.box(trim, 14, 12, 8, 10);
    pen.box(SHADOW, 19.5, 12, 2.5, 10);
    pen.box('#b9694a', 14, 21.5, 8, 2);
  }
  pen.band('#a85a3f', 10, 6);
  for (let x = 0; x < pen.width; x += 4) {
    pen.arch(x % 12 ? '#d27f56' : '#dc9064', x + 0.25, 10, 3.5, 7);
    pen.oval('#7c4335', x + 2, 10.25, 1.1);
  }
  pen.band(FAINT_SHADOW, 13.25, 0.5);
}

/** @param {Pen} pen @param {Theme} theme */
export function battlements(pen, { trim, accent }) {
  pen.band(accent, 2, 5);
  for (let x = 2.5; x < pen.width; x += 5) pen.shape(trim, [x - 1.75, 4.5, x, 6.25, x + 1.75, 4.5, x, 2.75]);
  pen.ledge(trim, 0, 8, pen.width, 5);
  for (let x = 0; x < pen.width; x += 20) {
    pen.box(trim, x + 4, 13, 12, 3.5);
    pen.box(trim, x + 7, 16.5, 6, 3.5);
    pen.box(FAINT_SHADOW, x + 9, 13.5, 2, 4);
  }
}

/** @param {Pen} pen @param {Theme} theme @param {boolean} ornate */
export function slateRoof(pen, { trim, accent }, ornate) {
  pen.band(FAINT_SHADOW, 3, 5);
  pen.band('#66788e', 9, 6);
  for (let x = 0; x < pen.width; x += 5) pen.box(FAINT_HIGHLIGHT, x, 9, 0.75, 6);
  pen.ledge(trim, 0, 7, pen.width, 2.5);
  if (!ornate) return;
  pen.shape(trim, [2, 9, 38, 9, 20, 23.5]);
  pen.shape(accent, [8, 9.5, 32, 9.5, 20, 19.5]);
  pen.oval(trim, 20, 13.5, 2);
}

/** @param {Pen} pen @param {Theme} theme @param {boolean} ornate */
export function factoryRoof(pen, { accent }, ornate) {
  if (ornate) {
    pen.box('#8d979f', 10, 12, 7, 11.5);
    pen.box('#a9b1b5', 22, 12, 12, 6);
    pen.box(SHADOW, 14.5, 12, 2.5, 11.5);
    pen.box(accent, 10, 19.5, 7, 2);
  }
  pen.ledge('#56606e', 0, 6, pen.width, 7);
  pen.band(accent, 8.5, 1.5);
  pen.band(HIGHLIGHT, 12, 1);
}

/** A wall with a hedge growing over it. @param {Pen} pen @param {Theme} theme @param {boolean} ornate */
export function hedgeTop(pen, { trim }, ornate) {
  pen.ledge(trim, 0, 7, pen.width, 3);
  pen.band('#48633c', 10, 5);
  for (let x = 0; x <= pen.width; x += 8) foliage(pen, x, 14, 5, x % 40 ? pen.roll(3.5, 7) : 3);
  if (!ornate) return;
  foliage(pen, 20, 10, 12, 6);
  blooms(pen, BLOSSOM, 20, 11, 12, 6);
}
