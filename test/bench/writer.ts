// The core alone, at ten times its usual size. A stall is a time in which no delivery could have been stored.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { systemClock } from '../../electron/core/base/clock.ts';
import { openCore } from '../../electron/core/core.ts';
import { DAY, HOUR, toIso } from '../../shared/instants.ts';
import { actOn } from '../support/acts.ts';
import { saying, startModelServer } from '../support/model-server.ts';
import { NtfyStandIn, STAND_IN } from '../support/ntfy-stand-in.ts';
import { heading, interleaved, percentile, report, timed } from './measure.ts';
import { fillDogear, repeatingRule } from './workloads.ts';

const MANY = 10_000;
const ROUNDS = Number(process.env.DOGEAR_ROUNDS ?? 5);
const LONGEST_STALL = 100;

/** A running core whose clock can be moved. */
function open(dataDir, env = {}) {
  const clock = {
    ...systemClock,
    ahead: 0,
    where: 'UTC',
    now: () => Date.now() + clock.ahead,
    zone: () => clock.where,
  };
  const ntfy = new NtfyStandIn(clock.now);
  const core = openCore(dataDir, {
    clock,
    fetch: (...request) => setImmediate().then(() => ntfy.fetchBeside(...request)),
    env,
  });
  const call = (name, args = {}) => core.api.call(name, args);
  const isOwing = () =>
    core.db.prepare("SELECT 1 FROM reminders WHERE status = 'active' AND next_at <= ?").get(clock.now());
  return {
    core,
    clock,
    call,
    async unsynced(fill) {
      core.db.pragma('synchronous = OFF');
      await fill();
      core.db.pragma('synchronous = FULL');
    },
    async jump(milliseconds) {
      clock.ahead += milliseconds;
      core.wake();
      await core.schedule.recomputeStaleTimes();
      while (isOwing()) await sleep(20);
    },
    [Symbol.asyncDispose]: () => core.close(),
  };
}

/** The whole time, and the longest wait of a change that keeps asking for the queue. */
async function watched({ core }, work) {
  let [longest, isDone] = [0, false];
  const watching = (async () => {
    while (!isDone) longest = Math.max(longest, await timed(() => sleep(1).then(() => core.queue.run(() => {}))));
  })();
  const time = await timed(work);
  isDone = true;
  await watching;
  return [time, longest];
}

function writeCalendar(path, round) {
  const start = toIso(Date.now() + 400 * DAY)
    .slice(0, 10)
    .replaceAll('-', '');
  const event = (_, n) =>
    `BEGIN:VEVENT\r\nUID:${round}-${n}\r\nSUMMARY:Event ${n}\r\nDTSTART;TZID=Europe/Berlin:${start}T${10 + (n % 12)}0000\r\n${n % 2 ? 'RRULE:FREQ=WEEKLY\r\n' : ''}END:VEVENT\r\n`;
  writeFileSync(
    path,
    `BEGIN:VCALENDAR\r\nVERSION:2.0\r\n${Array.from({ length: MANY }, event).join('')}END:VCALENDAR\r\n`,
  );
  return path;
}

async function* oneRound(dataDir, round) {
  await using app = open(await fillDogear(dataDir, { sessions: MANY }));
  const { call, clock, core } = app;
  const sessionIds = Array.from({ length: MANY }, (_, index) => `small-${index}`);
  const targets = [];
  await app.unsynced(async () => {
    for (const [index, sessionId] of sessionIds.entries())
      targets.push({ id: (await call('reminder.add', { sessionId, title: 'Rule', when: repeatingRule(index) })).id });
  });
  core.schedule.start();
  await app.jump(0);
  const act = (type, more) => call('reminder.act', { targets, acts: [{ type, ...more }], undoKey: type });
  const add = (when) =>
    call('reminder.add', { sessionId: 'small-0', title: 'Counted', when }).then(({ id }) =>
      actOn(call, 'delete', { id }),
    );
  const from = () => toIso(clock.now()).slice(0, 10);
  const calendar = writeCalendar(join(dataDir, 'in.ics'), round);
  let owed = [];
  const ACTS = {
    'A change of zone': () => Object.assign(clock, { where: 'Asia/Tokyo' }) && app.jump(0),
    'Delivering them all, overdue': () => app.jump(32 * DAY),
    Today: () => call('agenda.today'),
    'What is due': () => call('due.list'),
    'Listing the notifications that are owed': async () => {
      owed = (await call('outbox.list', { channel: 'local' })).map(({ id }) => id);
    },
    'Marking them sent': () => call('outbox.sent', { ids: owed, receipt: 'summary' }),
    'The month': () => call('agenda.times', { from: from(), days: 42 }),
    'The list of reminders': () => call('reminder.list', { all: true }),
    'Marking all done, and undoing it': () => act('done').then(() => call('reminder.undo', { undoKey: 'done' })),
    'Postponing all': () => act('postpone', { when: 'in 2 hours' }),
    'The Logbook': () => act('done').then(() => call('agenda.logbook')),
    'A clock that is set back': () => app.jump(-2 * HOUR),
    'Connecting a phone': () => call('phone.connect', { address: STAND_IN }).then(() => call('phone.off')),
    'Exporting a calendar': () => call('calendar.export', { path: join(dataDir, 'out.ics') }),
    'A minutely RRULE with COUNT=10000': () => add('RRULE:FREQ=MINUTELY;BYDAY=MO,TU,WE,TH,FR;COUNT=10000'),
    'A daily one': () => add('RRULE:FREQ=DAILY;COUNT=10000'),
    'A monthly one, which ends in 833 years': () => add('RRULE:FREQ=MONTHLY;BYDAY=2TU;COUNT=10000'),
    'Daily in two months a year, 10,000 times': () => add('RRULE:FREQ=DAILY;BYMONTH=3,10;COUNT=10000'),
    'Refusing a rule that never fires': () => assert.rejects(add('RRULE:FREQ=WEEKLY;BYDAY=MO;BYSETPOS=2'), /never/),
    'Finding, pinning and moving sessions': async () => {
      await call('session.matching', { words: 'zzzz', most: 10 });
      await call('session.setPinned', { sessionIds, pinned: true });
      await call('session.setProject', { sessionIds, project: 'All' });
    },
    'Archiving all': () => call('workspace.archive', { sessionIds, stop: true }),
    'Restoring all, with reminders': () => call('workspace.restore', { sessionIds, withStopped: true }),
    'A backup, and the doctor': () =>
      call('backup.write', { path: join(dataDir, 'copy.db') }).then(() => call('store.examine')),
    'Deleting all for good': () =>
      call('workspace.archive', { sessionIds, stop: true }).then(() => call('workspace.delete', { sessionIds })),
    'Importing a calendar of 10,000': async () =>
      assert.equal((await call('calendar.import', { path: calendar })).imported.length, MANY),
    'Importing it again': () => call('calendar.import', { path: calendar }),
  };
  for (const [name, work] of Object.entries(ACTS)) yield [name, await watched(app, work)];
}

function overdueRuns(folder, model, count, perSession) {
  return async () => {
    const dataDir = join(folder, `runs-${crypto.randomUUID()}`);
    mkdirSync(dataDir);
    await using app = open(dataDir, model.env);
    await app.unsynced(async () => {
      for (let index = 0, sessionId = ''; index < count; index++) {
        if (index % perSession === 0) sessionId = (await app.call('session.create')).id;
        await app.call('reminder.add', { sessionId, title: 'Look', when: 'in 1 hour', ask: true });
      }
    });
    const done = app.core.db
      .prepare("SELECT count(*) FROM occurrences WHERE run_id NOT NULL AND state != 'ahead'")
      .pluck();
    app.core.schedule.start();
    app.core.agent.start();
    return await watched(app, async () => {
      await app.jump(2 * HOUR);
      while (done.get() < count) await sleep(20);
    });
  };
}

export async function benchWriter(folder) {
  const samples = [];
  for (let round = 0; round < ROUNDS; round++)
    samples.push(...(await Array.fromAsync(oneRound(join(folder, `writer-${round}`), round))));
  heading('The writer, with 10,000 sessions and 10,000 repeating rules', 'Whole act', 'Longest stall');
  for (const [name, all] of Map.groupBy(samples, ([act]) => act)) {
    const medians = [0, 1].map((part) =>
      percentile(
        all.map(([, figures]) => figures[part]),
        0.5,
      ),
    );
    report(name, medians, { most: LONGEST_STALL, withRatio: false });
  }

  const model = await startModelServer();
  model.otherwise = (exchange) => {
    model.requests.length = 0;
    saying('NOTHING_TO_REPORT')(exchange);
  };
  heading('Overdue runs', '100', '1,000');
  for (const [where, perSession] of Object.entries({ 'Each in its own session': 1, 'All in one session': 1000 })) {
    const workloads = [100, 1000].map((count) => overdueRuns(folder, model, count, perSession));
    const [few, many] = await interleaved(ROUNDS, ...workloads);
    report(where, [few[0], many[0]], { ratio: 12 });
    report('Longest stall', [few[1], many[1]], { most: LONGEST_STALL, withRatio: false });
  }
  model.stop();
}
