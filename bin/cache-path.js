const { homedir } = require('node:os');
const { join } = require('node:path');

/**
 * A place for what only speeds the next start. Node's default, the temporary folder, is shared with other users.
 * @param {string} name
 */
exports.cachePath = (name) => join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dogear', name);
