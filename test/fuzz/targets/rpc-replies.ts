import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { makeSocketPlace, publishAddress } from '../../../electron/core/owner/address.ts';
import { connectToOwner } from '../../../electron/core/owner/api-client.ts';
import { mutateBytes, mutateJson, randomBytes, toJson } from '../mutations.ts';

const FRAMES = [
  { id: 1, result: { id: 's1' } },
  { id: 1, error: { code: 'session/not-found', message: 'There is none.', details: { field: 'id' } } },
  { notice: { type: 'log.appended', sessionId: 's1' } },
];

/** The real client makes one call to an owner that answers with the bytes, and hangs up. */
export async function rpcReplies(folder) {
  let answer = '';
  const { socket } = makeSocketPlace(folder);
  const server = createServer((client) => {
    client
      .on('error', () => {})
      .once('data', () => {
        client.write('{"role":"serve"}\n');
        client.once('data', () => client.end(answer));
      });
  });
  await once(server.listen(socket), 'listening');
  publishAddress(folder, { role: 'serve', socket, token: 'token', model: '' });
  return {
    generate(random) {
      const frame = random.pick(FRAMES);
      if (random.oneIn(20)) return randomBytes(random);
      return random.oneIn(4)
        ? mutateBytes(random, `${toJson(frame)}\n`)
        : Buffer.from(`${toJson(mutateJson(random, frame, FRAMES))}\n`);
    },
    async run(bytes) {
      answer = bytes;
      using owner = await connectToOwner(folder, (notice) => assert.equal(typeof notice.type, 'string'));
      await owner.call('session.list', {});
    },
  };
}
