// The shaders of units, buildings, scenery and particles.
import { BARREL, BODY, FLAG, GLOW, LEG, ROTOR, SHADE, TRIM, TURRET } from '../models/primitives.js';
import { attributes, constants, source } from './glsl.js';

const MODEL = ['vec3 point', 'vec3 facing', 'vec3 own', 'vec2 kind'];
/** A pose's row: three of its matrix, then its body colour and dullness, trim and flash, glow, and joints. */
export const POSE_TEXELS = 7;

const VARYINGS = 'varying vec3 position; flat varying vec3 normal; flat varying vec4 paint;';
/** The paint's alpha is how emissive it is. */
const PAINTED = `void main() {
  fragColour = vec4(mix(lit(paint.rgb, position, normal), paint.rgb, paint.a), 1);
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
  int teamPaint = -int(kind.x), part = int(kind.y);
  vec4 body = pose(3), trim = pose(4), joints = pose(6);
  vec3 local = point, outward = facing;
  if (part == BARREL) local.x -= .13 * joints.z;
  if (part == LEG) local.x += sign(local.z) * joints.w * (.36 - local.y) * .6;
  if (part == FLAG) local.x += .04 * sin(joints.w + local.z * 11.);
  float angle = part == ROTOR ? joints.y : part == TURRET || part == BARREL ? joints.x : 0.;
  local.xz = rotated(local.xz, angle);
  outward.xz = rotated(outward.xz, angle);
  mat3x4 matrix = mat3x4(pose(0), pose(1), pose(2));
  position = vec4(local, 1) * matrix;
  normal = normalize(vec4(outward, 0) * matrix + 1e-6);
  vec3 colour = teamPaint == BODY ? body.rgb : teamPaint == SHADE ? body.rgb * .66 : teamPaint == TRIM ? trim.rgb : own;
  colour = mix(colour, vec3(dot(colour, vec3(.2, .3, .12))), body.a * .62);
  paint = teamPaint == GLOW ? vec4(pose(5).rgb * 1.15, 1) : mix(vec4(colour, .12), vec4(1), trim.a * .8);
  gl_Position = toClip * vec4(position, 1);
}`,
  PAINTED,
);

export const SCENERY = source(
  VARYINGS,
  `${attributes(...MODEL, 'vec4 plant')}
void main() {
  float ground = heightAt(plant.xy), angle = plant.w * 44.;
  vec3 local = point * plant.z * smoothstep(0., .08, ground);
  local.xz = rotated(local.xz, angle);
  position = local + vec3(plant.x, ground, plant.y);
  normal = facing;
  normal.xz = rotated(normal.xz, angle);
  float leaf = step(own.r + .05, own.g);
  paint = vec4(own * (.9 + .2 * fract(plant.w * 7.)) + leaf * pow(plant.w, 3.) * vec3(.2, .07, -.03), .15);
  gl_Position = toClip * vec4(position, 1);
}`,
  PAINTED,
);

export const PARTICLES = source(
  VARYINGS,
  `${attributes(...MODEL, 'vec4 particle', 'vec4 streak', 'vec4 tint')}
void main() {
  vec3 local = point;
  normal = facing;
  local.xy = rotated(local.xy, tint.w);
  normal.xy = rotated(normal.xy, tint.w);
  position = particle.xyz + local * particle.w + streak.xyz * dot(local, normalize(streak.xyz + 1e-6));
  paint = vec4(tint.rgb, streak.w);
  gl_Position = toClip * vec4(position, 1);
}`,
  PAINTED,
);
