// Finds the browser. Run as a program, it succeeds only if there is one.
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const ON_MACOS = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path in `CHROMIUM`, or else the first Chromium on `PATH`. */
export function findChromium() {
  const { CHROMIUM, PATH = '' } = process.env;
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return (CHROMIUM ? [CHROMIUM] : [...onPath, ON_MACOS]).find(isProgram);
}

if (process.argv[1] === fileURLToPath(import.meta.url) && !findChromium()) process.exitCode = 1;
