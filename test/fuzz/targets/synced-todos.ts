import assert from 'node:assert/strict';
import { openCore } from '../../../electron/core/core.ts';
import { fromFailure } from '../../../shared/errors.ts';
import { CALDAV, CalDavStandIn } from '../../support/caldav-stand-in.ts';
import { FakeClock } from '../../support/fake-clock.ts';
import { mutateBytes, mutateJson, toJson } from '../mutations.ts';

const RULE = {
  rule: { kind: 'calendar', unit: 'month', every: 2, start: '2027-01-01', times: [32_400], weekdays: [3], nth: -1 },
  zone: 'Asia/Tokyo',
};
const carrying = (json) => [`X-DOGEAR-RULE:${Buffer.from(json).toString('base64url')}`, 'DUE:20270331T000000Z'];
const SOUND = [
  ['DUE;TZID=Europe/Berlin:20270205T190000', 'RRULE:FREQ=WEEKLY;BYDAY=FR;COUNT=5', 'EXDATE:20270205T180000Z'],
  ['DTSTART;VALUE=DATE:20270101', 'DUE;VALUE=DATE:20270103', 'X-DOGEAR-DEADLINE:2027-03-01', 'X-APPLE-SORT-ORDER:12'],
  [
    'STATUS:COMPLETED',
    'COMPLETED:20270101T100000Z',
    'BEGIN:VALARM',
    'TRIGGER;VALUE=DATE-TIME:20270301T100000Z',
    'END:VALARM',
  ],
];

/** Each to-do is taken in, edited, ticked and sent back, in a list of its own. */
export async function syncedTodos(folder) {
  const server = new CalDavStandIn();
  const core = openCore(folder, { clock: new FakeClock('2027-02-01T07:00:00Z'), fetch: server.fetch, env: {} });
  core.db.pragma('synchronous = OFF');
  const { call } = core.api;
  await call('sync.connect', { url: CALDAV, user: 'me', password: 'secret' });
  return {
    generate(random, number) {
      const isSeries = random.oneIn(3);
      const uid = isSeries ? `reminder-${String(number).padStart(36, '0')}-20270331T000000Z` : number;
      const lines = isSeries ? carrying(toJson(mutateJson(random, RULE))) : random.pick(SOUND);
      const inner = ['SUMMARY:A\\, b', 'DESCRIPTION:C\\nD', ...lines, 'END:VTODO'].join('\r\n');
      return {
        name: `L${number}`,
        body: `BEGIN:VCALENDAR\r\nBEGIN:VTODO\r\nUID:${uid}\r\n${isSeries ? inner : mutateBytes(random, inner)}\r\nEND:VCALENDAR\r\n`,
      };
    },
    async run({ name, body }) {
      server.lists.clear();
      server.put(server.makeList(name, `/me/${name}/`), 'a.ics', body);
      const [{ sessionId, fault: first }] = (await call('sync.add', { name })).lists;
      const reminders = await call('reminder.list', { sessionId, all: true });
      for (const { id, action, rule } of reminders) {
        assert.ok(action === 'notify' && rule.kind !== 'wait');
        await call('reminder.act', { targets: [{ id }], acts: [{ type: 'edit', title: 'Edited' }, { type: 'done' }] });
      }
      const [{ fault = first }] = (await call('sync.now', {})).lists;
      await call('sync.remove', { sessionId });
      if (fault)
        throw fault.wording?.key === 'sync.unreadable'
          ? fromFailure({ code: 'sync/failed', ...fault })
          : new Error(fault.message);
    },
  };
}
