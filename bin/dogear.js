#!/usr/bin/env node
// CommonJS in old syntax, so that any Node gets as far as saying what is needed.
const NEEDED_NODE = 24;
const OLDEST_THAT_CAN_FIND_ONE = 18;
const running = Number.parseInt(process.versions.node, 10);

if (running >= NEEDED_NODE) {
  require('./run-here.js');
} else if (running >= OLDEST_THAT_CAN_FIND_ONE) {
  require('./run-on-newer-node.js');
} else {
  console.error(`dogear: needs Node ${NEEDED_NODE} or later, and this is ${process.versions.node}.`);
  process.exitCode = 1;
}
