#!/usr/bin/env node
// CommonJS in old syntax, so that any Node gets as far as saying what is needed.
const NEEDED_NODE = 24;
const OLDEST_THAT_CAN_FIND_ONE = 18;
const running = Number.parseInt(process.versions.node, 10);

const asker = `${__dirname}/../out/main/ask-owner.cjs`;

/** @param {number | null} status that of the app or `serve`, if it has run the command */
function finish(status) {
  if (status === null) require(running >= NEEDED_NODE ? './run-here.js' : './run-on-newer-node.js');
  else process.exitCode = status;
}

if (running >= OLDEST_THAT_CAN_FIND_ONE) {
  if (process.env.DOGEAR_RELAUNCHED || !require('node:fs').existsSync(asker)) finish(null);
  else require(asker).askOwner(process.argv.slice(2)).then(finish);
} else {
  console.error(`dogear: needs Node ${NEEDED_NODE} or later, and this is ${process.versions.node}.`);
  process.exitCode = 1;
}
