// Draws everything in the first-person view that is a mesh. Call it far to near, and `viewmodel` last.
import { Bodies } from './bodies.js';
import { MeshRenderer } from '../rasteriser/mesh-renderer.js';
import { Props } from './props.js';
import { Viewmodel } from './viewmodel.js';

export class MeshObjects {
  #renderer = new MeshRenderer();
  #bodies = new Bodies(this.#renderer);
  #props = new Props(this.#renderer);
  #viewmodel = new Viewmodel(this.#renderer);

  /** Call it for bodies behind walls too: a teammate's chevron and a revealed enemy show through. */
  body = this.#bodies.draw.bind(this.#bodies);
  outline = this.#bodies.outline.bind(this.#bodies);
  /** Draws a gun, orb, projectile, sentry, dart or lockdown, and ignores other kinds. */
  prop = this.#props.draw.bind(this.#props);
  spike = this.#props.spike.bind(this.#props);
  /** Draws the viewmodel. Call it once a frame, since it also advances the animation. */
  viewmodel = this.#viewmodel.draw.bind(this.#viewmodel);
}
