// The page's real input and netcode with nothing drawn, on whatever sockets and clock it is given.
import { Settings } from '../../../static/shared/settings.js';
import { Actions } from '../../../static/shooter/input/actions.js';
import { Client } from '../../../static/shooter/net/client.js';
import { memoryStorage } from './storage.js';

export class Page {
  input = new Actions(new Settings(memoryStorage()));
  client = new Client();
  frame = null;
  /** Its player, called with the scene after each frame. */
  play = () => {};
  /** Called with each message that the netcode takes, and the time. */
  onMessage = () => {};

  get scene() {
    return this.frame?.scene;
  }

  /** `open` makes a socket from a path, and `clock` gives the time. */
  connectTo(path, open, clock) {
    this.client.disconnected();
    this.sockets = this.client.connect(open(path), open);
    this.sockets.onmessage = ({ data }) => {
      if (typeof data === 'string') this.client.notice(JSON.parse(data), clock());
      else this.client.binary(new Uint8Array(data), clock());
      this.onMessage(data, clock());
    };
    this.sockets.onclose = ({ code, reason }) => {
      throw new Error(`the connection closed with ${code}: ${reason}`);
    };
  }

  showFrame(now) {
    this.frame = this.client.frame(now, this.input.intent);
    this.input.update(this.scene);
    if (this.scene) this.play(this.scene);
  }
}
