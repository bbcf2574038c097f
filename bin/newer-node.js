const { mkdirSync, readFileSync, statSync, writeFileSync } = require('node:fs');
const { dirname } = require('node:path');
const { cachePath } = require('./cache-path.js');

const note = cachePath('node.json');

/** The Node that was found last time, unless it or Dogear has been replaced since. */
function remembered() {
  try {
    const { node, stamp } = JSON.parse(readFileSync(note, 'utf8'));
    return stamp === stampOf(node) ? /** @type {string} */ (node) : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} node */
function stampOf(node) {
  return [node, __filename].map((path) => statSync(path).ctimeMs).join();
}

/** @param {string} node */
function remember(node) {
  try {
    mkdirSync(dirname(note), { recursive: true });
    writeFileSync(note, JSON.stringify({ node, stamp: stampOf(node) }));
  } catch {
    // With a read-only home, each start searches again.
  }
}

/** Finds or fetches a Node that can run the command. Searching starts programs, so its answer is kept. */
exports.newerNode = async () => {
  const known = remembered();
  if (known) return known;
  const node = await (await import('../scripts/toolchain/node.js')).provideNode();
  remember(node);
  return node;
};
