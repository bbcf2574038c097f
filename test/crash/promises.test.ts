import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { OccurrenceRows } from '../../electron/core/schedule/store/occurrence-rows.ts';
import { reminderMessage } from '../../shared/session/reminder-message.ts';
import { actOn } from '../support/acts.ts';
import { STAND_IN } from '../support/ntfy-stand-in.ts';
import { ACP_AGENT } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';
import { own } from './owner.ts';
import { prepare } from './prepared.ts';
import { brokenPromises } from './promises.ts';
import { addFollowedTurn, surround } from './surroundings.ts';

let prepared = null;
beforeAll(async () => {
  prepared = await prepare();
});
afterAll(() => prepared.remove());

/** Harms a copy of the prepared folder, as a faulty product might, and gives what the checker says of it. */
async function verdictAfter(harm) {
  const dataDir = join(tempDir(), 'data');
  cpSync(prepared.dataDir, dataDir, { recursive: true });
  const past = { before: structuredClone(prepared.logs), record: [...prepared.record] };
  await using app = await own(dataDir, { ...prepared, home: tempDir() });
  await surround(app, ACP_AGENT);
  const sql = (text, ...values) => app.core.db.prepare(text).run(...values);
  await harm({ ...prepared.given, ...past, app, sql });
  return (await brokenPromises(app, past)).broken.join('\n');
}

test('the checker finds nothing in a folder that nothing has harmed', async () => {
  expect(await verdictAfter(() => {})).toBe('');
});

const HARMS = {
  'has an armed reminder': ({ sql, flat }) => sql('UPDATE sessions SET archived_at = 1 WHERE id = ?', flat),
  'has work for the model': ({ sql, away }) =>
    sql(
      "INSERT INTO retries (session_id, at, attempts_made, reason) VALUES (?, ?, 1, 'Busy')",
      away,
      prepared.now + 60_000,
    ),
  'is not accounted for': ({ sql }) => sql('DELETE FROM occurrences'),
  'is accounted for 2 times': async ({ app }) => {
    await app.start();
    await app.sleep(35);
    const rows = new OccurrenceRows(app.core.db);
    for (const { id } of await app.read('reminder.list'))
      for (const before of rows.around(id, 0, false).filter(({ outcome }) => outcome === 'missed'))
        rows.write(id, [{ before, after: { ...before, lastAt: before.lastAt + 600_000, count: before.count + 1 } }], 0);
  },
  'is delivered, and in the log 2 times': async ({ app, other, arrived }) => {
    const [{ scheduledAt }] = await app.read('reminder.history', { id: arrived });
    const again = reminderMessage('again', arrived, { title: 'Again', text: '', scheduledAt, missed: 0 });
    await app.core.queue.change((transaction) => app.core.workspace.conversations.post(transaction, other, again));
  },
  'is in the log, and not in the history': ({ sql }) => sql('DELETE FROM occurrences'),
  'and is due at': async ({ app }) => {
    const { id } = (await app.read('reminder.list')).find(({ rule }) => rule.kind === 'interval');
    const { nextAt } = (await app.read('reminder.view', { id })).reminder;
    await actOn(app.read, 'skip', { id, occurrenceId: nextAt });
  },
  'does not open': ({ sql }) => sql('UPDATE log_blocks SET checksum = checksum + 1 WHERE first_seq = 1'),
  'was rewritten': ({ before, other }) => before.get(other)[0].time++,
  'acknowledged message lost is in the log 0 times': ({ record, other }) =>
    record.push({ asked: 'session.addNote', args: {} }, { result: { sessionId: other, messageId: 'lost' } }),
  'session .* is not as acknowledged': ({ app, away }) => app.read('workspace.restore', { sessionIds: [away] }),
  'reminder .* is not as acknowledged': ({ app, three }) => actOn(app.read, 'delete', { id: three[0] }),
  'Done of .* is not as acknowledged': async ({ app, record, arrived }) => {
    const [{ scheduledAt }] = await app.read('reminder.history', { id: arrived });
    record.push({ asked: 'reminder.act', args: { undoKey: `${arrived} ${scheduledAt}` } }, { result: { changed: 1 } });
  },
  'the agent was sent "Hi" 2 times': ({ app }) =>
    appendFileSync(join(app.home, 'heard.jsonl'), '{"prompt":"Hi"}\n'.repeat(2)),
  'the followed session has': async ({ app }) => {
    addFollowedTurn(app, 'Followed, but not read');
    await app.read('source.unfollow', { path: join(app.home, '.claude') });
  },
  'the phone rang 2 times': async ({ app }) => {
    const { topic } = app.ntfy.scheduled[0];
    const body = JSON.stringify({ topic, title: 'Pill', message: 'Due' });
    for (const _ of [1, 2]) await app.ntfy.fetch(STAND_IN, { method: 'POST', body });
  },
  'the phone will ring for .* which is not armed': async ({ app, flat }) => {
    app.ntfy.fault = (method) => (method === 'DELETE' ? 500 : undefined);
    await app.read('workspace.archive', { sessionIds: [flat], stop: true });
  },
  'is said to be covered, and lacks': ({ app }) => {
    app.ntfy.restart();
    app.ntfy.fault = 'offline';
  },
  'reported: .* fails its checksum': ({ sql }) => sql("UPDATE reminders SET title = 'Flipped'"),
};

test.for(Object.keys(HARMS))('the checker can say "%s"', async (verdict) => {
  expect(await verdictAfter(HARMS[verdict])).toMatch(new RegExp(verdict));
});
