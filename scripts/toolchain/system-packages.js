import { isRoot, onPath, outputOf, runAttached, SetupError, tell } from './processes.js';

/** Debian's names. Newer releases provide these under a "t64" name, which apt resolves. */
const ELECTRON_LIBRARIES = ['libgtk-3-0', 'libnss3', 'libgbm1', 'fonts-dejavu-core'];
/** Each program that the tests start, and the package that has it. */
const DISPLAY_PROGRAMS = { Xvfb: 'xvfb' };
const TEST_PROGRAMS = { 'dbus-daemon': 'dbus', faketime: 'faketime', dunst: 'dunst', xdotool: 'xdotool' };

const CALDAV_PROGRAMS = { radicale: 'radicale', vdirsyncer: 'vdirsyncer', todoman: 'todoman' };

/** @param {Record<string, string>} programs */
function packagesFor(programs) {
  return Object.entries(programs).flatMap(([program, name]) => (onPath(program) ? [] : [name]));
}

/** @param {string} electron */
function missingLibraries(electron) {
  if (!outputOf('ldd', [electron])?.includes('not found')) return [];
  // Ubuntu has two providers of "libasound2", so there the real name must be given.
  const sound = outputOf('apt-cache', ['show', 'libasound2t64']) ? 'libasound2t64' : 'libasound2';
  return [...ELECTRON_LIBRARIES, sound];
}

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/**
 * Installs what Electron, and perhaps the tests, need from the system: as root, and otherwise says how.
 * @param {string} electron
 * @param {{ forTests: boolean }} purpose
 */
export async function provideSystemPackages(electron, { forTests }) {
  if (process.platform !== 'linux') return;
  const programs = forTests ? { ...TEST_PROGRAMS, ...(hasDisplay() ? {} : DISPLAY_PROGRAMS) } : {};
  // Debian's package calls the program 7zz, and Ubuntu's 7za.
  const archiver = forTests && !['7zz', '7za'].some(onPath) ? ['7zip'] : [];
  await installSystemPackages([...missingLibraries(electron), ...packagesFor(programs), ...archiver]);
}

/** A real CalDAV server, and clients that are not ours. Where they cannot be had, their tests are skipped. */
export async function provideCalDavPrograms() {
  await installSystemPackages(packagesFor(CALDAV_PROGRAMS)).catch((/** @type {Error} */ error) =>
    tell(`SKIPPING the tests against the real CalDAV server: ${error.message}`),
  );
}

/** @param {string[]} missing Debian's names */
export async function installSystemPackages(missing) {
  if (missing.length === 0) return;
  if (!onPath('apt-get')) throw new SetupError(`install your system's equivalents of: ${missing.join(' ')}`);
  const advice = new SetupError(`system packages are missing; run: sudo apt-get install ${missing.join(' ')}`);
  if (!isRoot()) throw advice;

  tell(`installing system packages: ${missing.join(' ')}`);
  /** @type {import('node:child_process').SpawnOptions} */
  const quietly = {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    stdio: ['ignore', 'ignore', 'inherit'],
  };
  await runAttached('apt-get', ['update', '-qq'], quietly);
  if ((await runAttached('apt-get', ['install', '-y', '-qq', ...missing], quietly)) !== 0) throw advice;
}
