// The shaders of lasting flames and smoke. Each emitter is an instance of a few quads that face the camera.
import { attributes, source } from './glsl.js';

/** The first is the tall flame, and the others are low ones round it. */
export const FLAME_QUADS = 3;
/** The first three are puffs of smoke, and the others are embers. */
export const SMOKE_QUADS = 5;

const EMITTER = `${attributes('vec3 corner', 'vec4 emitter', 'vec4 sizes')}
vec3 origin() {
  return emitter.xyz + vec3(0, max(0., heightAt(emitter.xz)), 0);
}
vec3 cameraAxis(int row) {
  return normalize(vec3(toClip[0][row], toClip[1][row], toClip[2][row]));
}`;

export const FLAMES = source(
  'varying vec2 local; flat varying float time;',
  `${EMITTER}
void main() {
  float seed = fract(emitter.w * 7. + corner.z * .43);
  time = seconds + seed * 50.;
  local = vec2(corner.x * 2. - 1., corner.y);
  float size = (corner.z == 0. ? sizes.x : sizes.y) * (.85 + .3 * seed);
  vec3 base = origin() + (corner.z == 0. ? vec3(0, .34 * size, 0) : vec3(cos(seed * 6.28), .1, sin(seed * 6.28)) * .26);
  // Towards the eye, so that the flame wraps its tree and is not hidden in it.
  base += normalize(eye - base) * .6 * size;
  float high = .74 + .08 * sin(time * 5.) + .05 * sin(time * 12.3);
  vec3 position = base + size * (cameraAxis(0) * local.x * .25 + cameraAxis(1) * (local.y - .1) * high);
  gl_Position = toClip * vec4(position, 1);
}`,
  `void main() {
  float up = max(local.y, 0.);
  float aside = local.x - up * (.3 * sin(up * 5. - time * 6.) + .14 * sin(up * 12. - time * 9.7));
  float inside = 2.1 * sqrt(up) * (1. - up) - abs(aside) + .75 * up * (1. - up) * sin(aside * 6. + time * 2.) * sin(up * 8. - time * 8.);
  float heat = inside * (1.3 - up);
  vec3 colour = mix(vec3(.93, .24, .08), vec3(1, .52, .1), smoothEdge(.15, heat));
  colour = mix(colour, vec3(1, .8, .22), smoothEdge(.38, heat));
  colour = mix(colour, vec3(1, .96, .7), smoothEdge(.66, heat));
  float cover = smoothEdge(.02, inside);
  if (cover < .3) discard;
  fragColour = vec4(colour, 1) * cover;
}`,
);

export const SMOKE = source(
  'varying vec2 local; flat varying vec4 paint; flat varying float turn;',
  `${EMITTER}
void main() {
  bool isEmber = corner.z > 2.;
  // A whole number of loops fits in the period at which the seconds wrap.
  float loops = seconds * (isEmber ? 31. : 19.) / 62.83185 + emitter.w + corner.z / 3.;
  float age = fract(loops), seed = fract(emitter.w * 13. + corner.z * .29);
  local = corner.xy * 2. - 1.;
  turn = seed * 6. + age * 2.;
  float reach = isEmber ? min(1., 3. * sizes.y) : sizes.z;
  float size = reach * (isEmber ? .04 * (1. - age * age) : .13 + .3 * age);
  vec3 drift = vec3(.7 * age * age, 1.8 * age, -.25 * age * age) + age * (isEmber ? .3 : .1) * sin(vec3(9, 0, 7) * age + seed * 40.);
  vec3 middle = origin() + vec3(0, .1 + .9 * sizes.x, 0) + drift * reach;
  vec3 soot = mix(vec3(.13, .12, .14), vec3(.95), mix(sizes.w, .75, age * .6));
  float opacity = (.85 - .25 * min(1., 4. * sizes.y)) * smoothstep(0., .12, age) * (1. - smoothstep(.4, 1., age));
  paint = isEmber ? vec4(1, .85 - .5 * age, .25, 1) : vec4(soot, opacity);
  gl_Position = toClip * vec4(middle + size * (cameraAxis(0) * local.x + cameraAxis(1) * local.y), 1);
}`,
  `void main() {
  float shade = .85 + .3 * smoothEdge(0., local.y - local.x * .6);
  fragColour = vec4(min(paint.rgb * shade, 1.), 1) * paint.a * (1. - smoothEdge(.84, hexDistance(rotated(local, turn))));
}`,
);
