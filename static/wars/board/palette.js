// The board's colours. South is trimmed in white and north in black, so the sides differ in more than hue.
import { rgb } from './maths.js';

export const TEAM_COLOURS = {
  south: { body: rgb(0x2f8dff), trim: rgb(0xf4f7fb), glow: rgb(0x7fd8ff) },
  north: { body: rgb(0xff5a2a), trim: rgb(0x33303a), glow: rgb(0xffab5e) },
  neutral: { body: rgb(0x7c8491), trim: rgb(0xffffff), glow: rgb(0xffcf4a) },
};

export const INK = rgb(0x0e1620);
export const WHITE = rgb(0xffffff);
export const GOLD = rgb(0xffc857);
export const HARM = rgb(0xff3b4e);
export const FLOOD = rgb(0x35b6ff);
export const HELP = rgb(0x5ff2a6);
export const REACH = rgb(0xdcfbff);
export const FIRE = rgb(0xff8a1f);
export const HINT = rgb(0xd59bff);
