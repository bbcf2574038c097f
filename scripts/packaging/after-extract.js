import { rmSync } from 'node:fs';
import { join } from 'node:path';

/**
 * electron-builder removes Electron's sample app only from a runtime that it downloaded itself.
 * @param {import('electron-builder').AfterPackContext} context
 */
export default function afterExtract({ appOutDir }) {
  for (const path of ['version', 'resources/default_app.asar', 'Electron.app/Contents/Resources/default_app.asar']) {
    rmSync(join(appOutDir, path), { force: true });
  }
}
