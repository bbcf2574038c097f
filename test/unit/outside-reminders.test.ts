import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../shared/instants.ts';
import { agentCore } from '../support/agent-core.ts';
import { header, jsonl, numbered, said, wholeTurn } from '../support/logs.ts';
import { saying } from '../support/model-server.ts';
import { importing, logOf } from '../support/sources.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

const titles = async (app, filter = {}) => (await app.reminders(filter)).map(({ title }) => title).sort();

describe('a calendar that is imported again', () => {
  const entry = (uid, ...lines) => [
    'BEGIN:VEVENT',
    `UID:${uid}`,
    `SUMMARY:${uid}`,
    'DTSTART:20270601T090000Z',
    ...lines,
    'END:VEVENT',
  ];
  const ALARM = ['BEGIN:VALARM', 'ACTION:DISPLAY', 'TRIGGER:-PT15M', 'END:VALARM'];

  async function imported() {
    const app = testCore();
    const importFile = (entries, { head = ['X-WR-CALNAME:Work'], ...more } = {}) => {
      const path = join(tempDir(), 'file.ics');
      writeFileSync(path, ['BEGIN:VCALENDAR', ...head, ...entries.flat(), 'END:VCALENDAR', ''].join('\r\n'));
      return app.call('calendar.import', { path, ...more });
    };
    const both = [entry('Dentist'), entry('Review')];
    const {
      sessionId,
      imported: [dentist, review],
    } = await importFile(both);
    return { app, importFile, both, sessionId, dentist, review };
  }

  test('arms nothing that an archive stopped, so restoring doubles nothing', async () => {
    const { app, importFile, both, sessionId } = await imported();
    await app.archive(sessionId, true);
    for (const more of [{}, { again: true }]) {
      const report = await importFile([both[1], entry('Dentist', ...ALARM)], more);
      expect(report).toMatchObject({ sessionId: null, imported: [], missing: [] });
      expect(report.skipped[0].reason).toMatch(/archived/);
    }
    expect(await app.call('session.list', { archived: false })).toEqual([]);
    await app.restore(sessionId);
    expect(await titles(app)).toEqual(['Dentist', 'Review']);
  });

  test('brings back no deleted reminder, even with a new alarm, unless it is asked to', async () => {
    const { app, importFile, both, dentist } = await imported();
    await app.act('delete', { id: dentist.id });
    expect((await importFile(both)).skipped).toContainEqual({
      title: 'Dentist',
      reason: 'You deleted or stopped it here.',
      wording: { key: 'calendars.deletedHere' },
    });
    await importFile([entry('Dentist', ...ALARM), entry('Review')]);
    expect(await titles(app)).toEqual(['Review']);
    await importFile(both, { again: true });
    await importFile(both, { again: true });
    expect(await titles(app)).toEqual(['Dentist', 'Review']);
  });

  test('with "again", brings back the same reminder, so that an undo cannot double it', async () => {
    const { app, importFile, both, dentist } = await imported();
    await app.act('delete', { id: dentist.id });
    expect((await importFile(both, { again: true })).imported).toEqual([dentist]);
    await expect(app.act('bringBack', { id: dentist.id })).rejects.toThrow();
    expect(await titles(app)).toEqual(['Dentist', 'Review']);
  });

  test('with "again", brings back what an earlier archive of a restored session stopped', async () => {
    const { app, importFile, both, sessionId } = await imported();
    for (const stop of [true, undefined]) {
      await app.archive(sessionId, stop);
      await app.restore(sessionId, false);
    }
    expect((await importFile(both)).skipped.map(({ reason }) => reason).join()).not.toMatch(/Restore/);
    await importFile(both, { again: true });
    await app.restore(sessionId);
    expect(await titles(app, { sessionId })).toEqual(['Dentist', 'Review']);
  });

  test('takes two files with no calendar name for one calendar only if they share an entry', async () => {
    const { importFile } = await imported();
    await importFile([entry('Flight'), entry('Hotel')], { head: [] });
    expect((await importFile([entry('Party')], { head: [] })).missing).toEqual([]);
    expect((await importFile([entry('Flight'), entry('Party')], { head: [] })).missing).toMatchObject([
      { title: 'Hotel' },
    ]);
  });

  test('brings back no session that was deleted for good', async () => {
    const { app, importFile, both, sessionId } = await imported();
    await app.archive(sessionId, true);
    await app.call('workspace.delete', { sessionIds: [sessionId] });
    expect((await importFile(both)).imported).toEqual([]);
    expect(await app.call('session.list')).toEqual([]);
    expect(JSON.stringify(app.core.db.prepare('SELECT * FROM outside_reminders').all())).not.toMatch(/Dentist|Work/);
  });

  test('lists an entry that has left the file, and leaves it armed', async () => {
    const { app, importFile, review } = await imported();
    expect((await importFile([entry('Dentist')])).missing).toEqual([review]);
    expect(await titles(app)).toEqual(['Dentist', 'Review']);
    await app.act('delete', { id: review.id });
    expect((await importFile([entry('Dentist')])).missing).toEqual([]);
  });

  test.each([[['X-WR-CALNAME:Home']], [['X-WR-CALNAME:Work', 'METHOD:REQUEST']]])(
    'does not take another calendar, or an invitation, to speak for it: %s',
    async (head) => {
      const { importFile } = await imported();
      expect((await importFile([entry('Party')], { head })).missing).toEqual([]);
    },
  );

  test('does not double what Dogear itself exported and an archive then stopped', async () => {
    const app = testCore();
    const sessionId = await app.session();
    await app.remind(sessionId, 'Rent', 'daily 9am');
    const path = join(tempDir(), 'own.ics');
    await app.call('calendar.export', { path });
    await app.archive(sessionId, true);
    expect((await app.call('calendar.import', { path })).imported).toEqual([]);
  });
});

describe('a dsh home that is imported again', () => {
  const record = {
    id: 't1',
    kind: 'every',
    everySeconds: 3600,
    prompt: 'Check the build',
    scheduledAt: '2027-02-01T08:00:00Z',
  };
  const storage = (name, rest) => JSON.stringify({ unit: { name }, ...rest });
  const schedule = (task) => ({
    'storages/schedule.json': storage('schedule', { tables: { tasks: { t1: { sessionId: 's1', record, ...task } } } }),
  });

  const importHome = (app, drafts, { task, ...more } = {}) =>
    importing(app, { 'a.jsonl': logOf(drafts), ...schedule(task) }, more);
  const archivedThere = (...ids) => ({
    'storages/workspace.json': storage('workspace', { global: { archivedSessionIds: ids } }),
  });
  const delegated = (id, parentSession) =>
    jsonl(header(id, { parentSession, delegationDepth: 1 }), numbered([said(id)]));

  test('grows after its reminder has run here', async () => {
    const { app, model } = await agentCore();
    model.otherwise = saying('Green');
    await importHome(app, wholeTurn(1), { arm: true });
    await app.pass(HOUR);
    await app.idle('s1');
    expect(await app.texts('s1')).toContain('Green');
    expect(await importHome(app, [...wholeTurn(1), ...wholeTurn(2)])).toMatchObject({
      grown: [{ id: 's1' }],
      failed: [],
      reminders: 0,
    });
  });

  test('gives a second copy of a session none of the first one’s reminders', async () => {
    const app = testCore();
    await importHome(app, [said('a')], { arm: true });
    expect(await importHome(app, [said('b')], { arm: true, keepBoth: true })).toMatchObject({
      imported: [{}],
      reminders: 0,
    });
    expect(await app.reminders({ all: true })).toMatchObject([{ sessionId: 's1', status: 'active' }]);
  });

  test('gives the reminder of a session that was deleted for good no session of its own', async () => {
    const app = testCore();
    await importHome(app, [said('a')]);
    await app.archive('s1');
    await app.call('workspace.delete', { sessionIds: ['s1'] });
    expect(await importHome(app, [said('a')], { arm: true })).toMatchObject({ imported: [], reminders: 0 });
    expect(await app.call('session.list')).toEqual([]);
  });

  test('leaves an inactive task off, also when the clock is set back', async () => {
    const app = testCore();
    await importHome(app, [said('a')], { task: { status: 'inactive' }, arm: true });
    await app.restart(new Date(app.clock.now() - 5 * MINUTE).toISOString());
    await app.pass(MINUTE);
    expect(await app.reminders({ all: true })).toMatchObject([{ status: 'ended', nextAt: null }]);
  });

  test('archives a parent only if admission lets it', async () => {
    const app = testCore();
    await importing(app, { 'child.jsonl': delegated('child', 'parent') });
    const { id } = await app.remind('child', 'Mine');
    const files = {
      'a.jsonl': logOf([said('a')], 'parent'),
      'b.jsonl': logOf([said('b')], 'idle'),
      ...archivedThere('parent', 'idle'),
    };
    const { imported } = await importing(app, files);
    expect(imported.map(({ warnings }) => warnings.join())).toEqual([expect.stringContaining('stays open'), '']);
    expect([await app.isArchived('parent'), await app.isArchived('idle')]).toEqual([false, true]);
    expect((await app.reminder(id)).status).toBe('active');
  });

  test('does not put an armed session away by adding the link between it and an archived one', async () => {
    const app = testCore();
    await importing(app, {
      'a.jsonl': logOf([said('a')], 'top'),
      'c.jsonl': delegated('child', 'middle'),
      ...archivedThere('top'),
    });
    await app.remind('child', 'Mine');
    const { imported } = await importing(app, { 'b.jsonl': delegated('middle', 'top') });
    expect(imported[0].warnings).toHaveLength(1);
    expect(app.core.workspace.sessions.archivedAncestor('child')).toBeUndefined();
  });

  test('arms nothing in a session that is put away with its delegator, and offers it on restoring', async () => {
    const app = testCore();
    const files = {
      'a.jsonl': logOf([said('a')], 'top'),
      'b.jsonl': delegated('s1', 'top'),
      ...archivedThere('top'),
      ...schedule(),
    };
    await importing(app, files, { arm: true });
    expect(await app.reminders({ all: true })).toEqual([]);
    expect(await app.call('reminder.listStopped', { sessionId: 'top' })).toHaveLength(1);
  });
});
