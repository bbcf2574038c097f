// electron-builder downloads a tool for each Linux format. Asking for them first tells what can be built here.
import { getPath7za } from 'app-builder-lib/out/toolsets/7zip.js';
import { getAppImageTools, getFpmPath } from 'app-builder-lib/out/toolsets/linux.js';
import { archFromString } from 'electron-builder';
import { allOnPath } from '../toolchain/processes.js';
import { installSystemPackages } from '../toolchain/system-packages.js';

/**
 * Points electron-builder to a program on the PATH, if there is one.
 * @param {string} variable
 * @param {string[]} names
 */
function preferInstalled(variable, ...names) {
  const [program] = names.flatMap(allOnPath);
  if (program) process.env[variable] ||= program;
}

async function provide7zip() {
  // The default, 9, is many times slower for gzip.
  process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL ??= '5';
  const find = () => {
    preferInstalled('ELECTRON_BUILDER_7ZIP_PATH', '7zz', '7za');
    return getPath7za();
  };
  await find().catch(() => installSystemPackages(['7zip']).then(find));
}

function provideFpm() {
  preferInstalled('CUSTOM_FPM_PATH', 'fpm');
  return getFpmPath();
}

/**
 * Why a format cannot be built here, or undefined if it can.
 * @param {string} format
 * @param {import('electron-builder').Configuration} config
 * @returns {Promise<string | undefined>}
 */
export async function obstacleTo(format, config) {
  /** @type {Record<string, [string, () => Promise<unknown>]>} */
  const tools = {
    'tar.gz': ['7-Zip', provide7zip],
    deb: ['fpm', provideFpm],
    AppImage: ['its runtime', () => getAppImageTools(config.toolsets?.appimage, archFromString(process.arch))],
  };
  const [name, provide] = tools[format] ?? [];
  try {
    await provide?.();
    return undefined;
  } catch (error) {
    return `${name} could not be fetched: ${/** @type {Error} */ (error).message.split('\n')[0]}`;
  }
}
