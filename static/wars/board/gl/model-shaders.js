// Units and buildings, scenery, and the lumps that effects are made of.
import { BARREL, BODY, FLAG, GLOW, LEG, ROTOR, SHADE, TRIM, TURRET } from '../models/kit.js';
import { attributes, constants, source } from './glsl.js';

const MODEL = ['vec3 point', 'vec3 facing', 'vec3 own', 'vec2 kind'];
/** A pose's row: three of its matrix, then its body colour and dullness, trim and flash, glow, and joints. */
export const POSE_TEXELS = 7;

const VARYINGS = 'varying vec3 place; flat varying vec3 normal; flat varying vec4 paint;';
/** The paint's fourth number is how far it shines by itself. */
const PAINTED = `void main() {
  pixel = vec4(mix(lit(paint.rgb, place, normal), paint.rgb, paint.a), 1);
}`;

export const POSED = source(
  VARYINGS,
  `${attributes(...MODEL, 'float row')}
${constants({ BODY, SHADE, TRIM, GLOW, TURRET, BARREL, ROTOR, LEG, FLAG })}
uniform highp sampler2D poses;
vec4 pose(int texel) {
  return texelFetch(poses, ivec2(texel, row), 0);
}
void main() {
  int livery = -int(kind.x), part = int(kind.y);
  vec4 body = pose(3), trim = pose(4), joints = pose(6);
  vec3 local = point, outward = facing;
  if (part == BARREL) local.x -= .13 * joints.z;
  if (part == LEG) local.x += sign(local.z) * joints.w * (.36 - local.y) * .6;
  if (part == FLAG) local.x += .04 * sin(joints.w + local.z * 11.);
  float angle = part == ROTOR ? joints.y : part == TURRET || part == BARREL ? joints.x : 0.;
  local.xz = turned(local.xz, angle);
  outward.xz = turned(outward.xz, angle);
  mat3x4 matrix = mat3x4(pose(0), pose(1), pose(2));
  place = vec4(local, 1) * matrix;
  normal = normalize(vec4(outward, 0) * matrix + 1e-6);
  vec3 colour = livery == BODY ? body.rgb : livery == SHADE ? body.rgb * .66 : livery == TRIM ? trim.rgb : own;
  colour = mix(colour, vec3(dot(colour, vec3(.2, .3, .12))), body.a * .62);
  paint = livery == GLOW ? vec4(pose(5).rgb * 1.15, 1) : mix(vec4(colour, .12), vec4(1), trim.a * .8);
  gl_Position = toClip * vec4(place, 1);
}`,
  PAINTED,
);

export const SCENERY = source(
  VARYINGS,
  `${attributes(...MODEL, 'vec4 plant')}
void main() {
  float ground = heightAt(plant.xy), angle = plant.w * 44.;
  vec3 local = point * plant.z * smoothstep(0., .08, ground);
  local.xz = turned(local.xz, angle);
  place = local + vec3(plant.x, ground, plant.y);
  normal = facing;
  normal.xz = turned(normal.xz, angle);
  float leaf = step(own.r + .05, own.g);
  paint = vec4(own * (.9 + .2 * fract(plant.w * 7.)) + leaf * pow(plant.w, 3.) * vec3(.2, .07, -.03), .15);
  gl_Position = toClip * vec4(place, 1);
}`,
  PAINTED,
);

export const LUMPS = source(
  VARYINGS,
  `${attributes(...MODEL, 'vec4 lump', 'vec4 streak', 'vec4 tint')}
void main() {
  vec3 local = point;
  normal = facing;
  local.xy = turned(local.xy, tint.w);
  normal.xy = turned(normal.xy, tint.w);
  place = lump.xyz + local * lump.w + streak.xyz * dot(local, normalize(streak.xyz + 1e-6));
  paint = vec4(tint.rgb, streak.w);
  gl_Position = toClip * vec4(place, 1);
}`,
  PAINTED,
);
