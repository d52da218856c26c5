// Every sound's level and direction cues, and the peaks of busy mixes: `node tests/bench/sound.js`.
import { launchBrowser } from '../browser/harness.js';
import { openSoundSurvey } from './sound-stage.js';

function print(title, rows) {
  console.log(title);
  console.table(
    JSON.parse(JSON.stringify(rows), (_, value) => (typeof value === 'number' ? +value.toFixed(1) : value)),
  );
}

const browser = await launchBrowser();
try {
  const survey = await openSoundSurvey(browser);
  for (const game of ['shooter', 'wars']) {
    const loudestFirst = Object.entries(await survey.levels(game)).sort(([, a], [, b]) => b.loudness - a.loudness);
    print(`${game}: the peak in dBFS, and LUFS on full and small speakers`, Object.fromEntries(loudestFirst));
  }
  print(
    'What sets each direction apart: behindDuller, behindNotFarther, above and below in semitones, the rest in dB',
    await survey.directions(),
  );
  print('Peaks of busy mixes, in dBFS', await survey.mixes());
  print('Change in loudness when every voice is in use, in dB', await survey.crowdedOut());
} finally {
  await browser.close();
}
