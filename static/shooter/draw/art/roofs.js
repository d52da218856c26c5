// Roof textures. The lower half is already painted as wall; what is painted above it makes the skyline.
import { FAINT_HIGHLIGHT, FAINT_SHADOW, HIGHLIGHT, SHADOW } from './brush.js';
import { BLOSSOM, blooms, foliage } from './plants.js';
/** @import { Brush } from './brush.js' */
/** @import { Theme } from './themes.js' */

/** @param {Brush} brush @param {string} trim */
function cornice(brush, trim) {
  brush.band(FAINT_SHADOW, 1, 7);
  brush.band(FAINT_SHADOW, 3, 5);
  for (let x = 1.25; x < brush.width; x += 5) brush.ledge(trim, x, 4.5, 2.5, 3);
  brush.ledge(trim, 0, 7.5, brush.width, 2.5);
}

/** @param {Brush} brush @param {Theme} theme @param {boolean} ornate */
export function terracottaRoof(brush, { trim }, ornate) {
  cornice(brush, trim);
  if (ornate) {
    brush.box(trim, 14, 12, 8, 10);
    brush.box(SHADOW, 19.5, 12, 2.5, 10);
    brush.box('#b9694a', 14, 21.5, 8, 2);
  }
  brush.band('#a85a3f', 10, 6);
  for (let x = 0; x < brush.width; x += 4) {
    brush.arch(x % 12 ? '#d27f56' : '#dc9064', x + 0.25, 10, 3.5, 7);
    brush.oval('#7c4335', x + 2, 10.25, 1.1);
  }
  brush.band(FAINT_SHADOW, 13.25, 0.5);
}

/** @param {Brush} brush @param {Theme} theme */
export function battlements(brush, { trim, accent }) {
  brush.band(accent, 2, 5);
  for (let x = 2.5; x < brush.width; x += 5) brush.shape(trim, [x - 1.75, 4.5, x, 6.25, x + 1.75, 4.5, x, 2.75]);
  brush.ledge(trim, 0, 8, brush.width, 5);
  for (let x = 0; x < brush.width; x += 20) {
    brush.box(trim, x + 4, 13, 12, 3.5);
    brush.box(trim, x + 7, 16.5, 6, 3.5);
    brush.box(FAINT_SHADOW, x + 9, 13.5, 2, 4);
  }
}

/** @param {Brush} brush @param {Theme} theme @param {boolean} ornate */
export function slateRoof(brush, { trim, accent }, ornate) {
  brush.band(FAINT_SHADOW, 3, 5);
  brush.band('#66788e', 9, 6);
  for (let x = 0; x < brush.width; x += 5) brush.box(FAINT_HIGHLIGHT, x, 9, 0.75, 6);
  brush.ledge(trim, 0, 7, brush.width, 2.5);
  if (!ornate) return;
  brush.shape(trim, [2, 9, 38, 9, 20, 23.5]);
  brush.shape(accent, [8, 9.5, 32, 9.5, 20, 19.5]);
  brush.oval(trim, 20, 13.5, 2);
}

/** @param {Brush} brush @param {Theme} theme @param {boolean} ornate */
export function factoryRoof(brush, { accent }, ornate) {
  if (ornate) {
    brush.box('#8d979f', 10, 12, 7, 11.5);
    brush.box('#a9b1b5', 22, 12, 12, 6);
    brush.box(SHADOW, 14.5, 12, 2.5, 11.5);
    brush.box(accent, 10, 19.5, 7, 2);
  }
  brush.ledge('#56606e', 0, 6, brush.width, 7);
  brush.band(accent, 8.5, 1.5);
  brush.band(HIGHLIGHT, 12, 1);
}

/** A wall with a hedge growing over it. @param {Brush} brush @param {Theme} theme @param {boolean} ornate */
export function hedgeTop(brush, { trim }, ornate) {
  brush.ledge(trim, 0, 7, brush.width, 3);
  brush.band('#48633c', 10, 5);
  for (let x = 0; x <= brush.width; x += 8) foliage(brush, x, 14, 5, x % 40 ? brush.random(3.5, 7) : 3);
  if (!ornate) return;
  foliage(brush, 20, 10, 12, 6);
  blooms(brush, BLOSSOM, 20, 11, 12, 6);
}
