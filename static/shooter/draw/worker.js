// The entry point of the workers that draw the first-person view. The page starts one, which starts any others.
import { Presenter } from './presenter.js';
import { SLICE_WORKER_NAME, serveSlices } from './slice-worker.js';

if (self.name === SLICE_WORKER_NAME) {
  serveSlices();
} else {
  onmessage = ({ data: setup }) => {
    const presenter = Presenter.start(setup);
    onmessage = async ({ data: request }) => postMessage(await (await presenter).draw(request));
  };
}
postMessage('running');
