import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { systemZone } from '../../../electron/core/base/system-zone.ts';
import { readAddress } from '../../../electron/core/owner/address.ts';
import { serveApi } from '../../../electron/core/owner/api-server.ts';
import { DogearError, fromFailure } from '../../../shared/errors.ts';
import { mutateBytes, mutateJson, randomBytes, toJson } from '../mutations.ts';
import { scratchCore } from '../scratch-core.ts';

const TOKEN = 'the-token';

/** Calls that name no file, program or address, since a mutation could make that any other. */
const callsOn = (sessionId, id) => ({
  'session.create': { title: 'Flat' },
  'session.rename': { sessionId, title: 'Lease' },
  'session.addNote': { sessionId, text: 'A note' },
  'session.transcriptBefore': { sessionId, before: 2 },
  'session.transcriptFrom': { sessionId, from: 1 },
  'session.setPinned': { sessionIds: [sessionId], pinned: true },
  'session.snooze': { sessionId, when: 'tomorrow', note: 'Later', locale: 'en-GB' },
  'workspace.archive': { sessionIds: [sessionId], stop: [] },
  'workspace.restore': { sessionIds: [sessionId], withStopped: true },
  'reminder.add': {
    sessionId,
    title: 'Look',
    when: 'daily 9am',
    zone: 'Asia/Tokyo',
    lateLimit: '30m',
    dailyCap: 2,
    activeHours: { from: '08:00', until: '22:00' },
  },
  'reminder.act': {
    targets: [{ id, occurrenceId: '2027-03-05T14:00:00.000Z' }],
    acts: [
      { type: 'edit', revision: 0, title: 'Look', text: 'Again', maxSteps: 3 },
      { type: 'postpone', when: 'Friday' },
      { type: 'done' },
    ],
  },
  'reminder.preview': { when: '03/04', zone: 'Europe/Berlin', locale: 'en-US' },
  'reminder.history': { id, before: '2027-03-05T14:00:00Z', limit: 5 },
  'agenda.days': { from: '2027-02-01', days: 2 },
  'outbox.sent': { ids: [1], receipt: 'shown' },
  'settings.set': { zoneIfUnknown: 'Europe/Berlin', language: 'zh', spellCheck: true },
});

/** Bytes go to a real owner's socket. It answers or hangs up, and then still serves the next caller. */
export async function rpcRequests(folder) {
  const { api } = scratchCore(folder);
  const { id: sessionId } = await api.call('session.create', {});
  const calls = callsOn(sessionId, (await api.call('reminder.add', { sessionId, title: 'Look', when: 'daily' })).id);
  const call = (name, args) => api.call(Object.hasOwn(calls, name) ? name : `no ${name}`, args);
  await serveApi(folder, 'serve', { ...api, call });
  const address = readAddress(folder);

  /** Gives the replies, once `expected` have come or the owner has hung up. */
  async function exchange(pieces, expected) {
    const socket = connect(address.socket)
      .on('error', () => {})
      .setEncoding('utf8');
    await once(socket, 'connect');
    for (const piece of pieces) socket.write(piece);
    let text = '';
    const replies = () =>
      text
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line))
        .filter(({ notice }) => !notice);
    await new Promise((resolve) => {
      socket.on('close', resolve).on('data', (piece) => {
        text += piece;
        if (replies().length >= expected) resolve();
      });
    });
    socket.destroy();
    return replies();
  }

  return {
    generate(random) {
      const { oneIn, pick } = random;
      const [name, args] = pick(Object.entries(calls));
      const [greeting, request] = [
        { token: TOKEN, listens: oneIn(2) },
        { id: 1, name, args },
      ];
      const frames = [
        oneIn(10) ? mutateJson(random, greeting) : greeting,
        oneIn(3) ? mutateJson(random, request) : { ...request, args: mutateJson(random, args, calls) },
      ];
      const bytes = Buffer.from(frames.map(toJson).join('\n'));
      return oneIn(30) ? randomBytes(random) : oneIn(6) ? mutateBytes(random, bytes) : bytes;
    },
    async run(bytes) {
      const text = `${bytes.toString('latin1').replace(TOKEN, address.token)}\n`;
      const sent = Buffer.from(text, 'latin1');
      const half = sent.length >> 1;
      const replies = await exchange([sent.subarray(0, half), sent.subarray(half)], text.split('\n').length - 1);
      if (!bytes.includes(TOKEN)) assert.deepEqual(replies, [], 'It answered a caller that has no token');
      assert.deepEqual(await exchange([`${JSON.stringify({ token: address.token })}\n`], 1), [
        { role: 'serve', zone: systemZone() },
      ]);
      const errors = replies.flatMap(({ error }) => error ?? []);
      if (errors[0]) throw fromFailure(errors.find(({ code }) => code === 'internal') ?? errors[0]);
      if (replies.length < 2) throw new DogearError('owner/lost', 'It hung up.');
    },
  };
}
