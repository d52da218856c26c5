// Everything in the first-person view that is made of polygons. Call it far to near, and `gun` last.
import { Bodies } from './bodies.js';
import { Painter } from './polygons/painter.js';
import { Props } from './props.js';
import { Viewmodel } from './viewmodel.js';

export class Figures {
  #painter = new Painter();
  #bodies = new Bodies(this.#painter);
  #props = new Props(this.#painter);
  #viewmodel = new Viewmodel(this.#painter);

  /** Call it for those behind walls too: a friend's chevron and a revealed enemy show through. */
  body = this.#bodies.draw.bind(this.#bodies);
  outline = this.#bodies.outline.bind(this.#bodies);
  /** Draws a gun, orb, projectile, sentry, dart or lockdown, and ignores other kinds. */
  prop = this.#props.draw.bind(this.#props);
  spike = this.#props.spike.bind(this.#props);
  /** Call it once a frame, since it also advances the weapon's motion. */
  gun = this.#viewmodel.draw.bind(this.#viewmodel);
}
