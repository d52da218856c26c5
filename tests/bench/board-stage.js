// A page that holds only the hex game's board, loaded from source.
import { readFile } from 'node:fs/promises';
import { openCanvas } from './stage.js';

/** Gives `{ page, errors }`. The page has `board`, its `canvas`, and the recorded `maps`, `skirmish` and `siege`. */
export async function openBoard(browser, context, options) {
  const { page, errors } = await openCanvas(browser, context);
  const scenes = JSON.parse(await readFile(new URL('../data/wars-board.json', import.meta.url), 'utf8'));
  await page.evaluate(
    async ([scenes, options]) => {
      const { Board } = await import('/static/wars/board/index.js');
      const canvas = document.querySelector('canvas');
      Object.assign(window, scenes, {
        Board,
        canvas,
        board: Board.create(canvas, { stats: scenes.stats, ...options }),
      });
    },
    [scenes, options],
  );
  return { page, errors };
}
