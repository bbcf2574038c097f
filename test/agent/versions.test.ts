import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY } from '../../shared/instants.ts';
import { agentCore, eventually, expectWellFormed } from '../support/agent-core.ts';
import { appended, event, replacing, said, text, userMessage } from '../support/logs.ts';
import { calling, failing, saying } from '../support/model-server.ts';
import { importing, logOf } from '../support/sources.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

async function conversation() {
  const { app, model, id: sessionId } = await agentCore();
  const seqOf = (words) =>
    app.events().find((event) => event.surfaceOp && JSON.stringify(event).includes(`"${words}"`)).seq;
  return {
    app,
    model,
    sessionId,
    texts: async () => (await app.texts(sessionId)).filter((text) => text && !text.startsWith('{')),
    resend: (words, text) => app.call('session.resend', { sessionId, seq: seqOf(words), text, wait: true }),
    choose: (words) => app.call('session.chooseVersion', { sessionId, seq: seqOf(words) }),
    sets: (title, when) => model.script.push(calling('schedule_create', { title, when }), saying(`Set ${title}`)),
    armed: async () => (await app.reminders()).map(({ title }) => title),
  };
}

describe('the reminders that a reply set', () => {
  test('go with it and come back with it, however often, and only one of them rings', async () => {
    const { app, sets, resend, choose, armed } = await conversation();
    sets('Five', 'today 5pm');
    await app.ask('Remind me at 5pm');
    sets('Six', 'today 6pm');
    expect(await resend('Remind me at 5pm', 'Remind me at 6pm')).toMatchObject({ remindersRemoved: ['Five'] });
    expect(await armed()).toEqual(['Six']);
    await app.restart();
    for (const [wanted, other] of [
      ['Five', 'Six'],
      ['Six', 'Five'],
      ['Five', 'Six'],
    ]) {
      expect(await choose(`Set ${wanted}`)).toMatchObject({ remindersBack: [wanted], remindersRemoved: [other] });
      expect(await armed()).toEqual([wanted]);
    }
    await app.pass(DAY);
    expect(await app.call('due.list')).toMatchObject([{ title: 'Five' }]);
  });

  test.each([
    ['edited', (app, { id }) => app.act('edit', { id, revision: 0, text: 'Mine' })],
    ['paused', (app, { id }) => app.act('pause', { id })],
    ['moved', async (app, { id }) => app.act('move', { id, sessionId: await app.session('Elsewhere') })],
    ['put off', (app, { id }) => app.act('postpone', { id, when: 'in 20 hours' })],
    ['skipped once', (app, { id }) => app.act('skip', { id })],
  ])('stay if the user has %s them', async (_, touch) => {
    const { app, model, sets, resend } = await conversation();
    sets('Pill', 'every day at 5pm');
    await app.ask('Remind me');
    const [reminder] = await app.reminders();
    await touch(app, reminder);
    model.script.push(saying('Another answer'));
    expect((await resend('Set Pill')).remindersRemoved).toEqual([]);
    expect(await app.reminder(reminder.id)).toBeDefined();
  });

  test('go also while an archive has them stopped, so that they cannot come back beside their replacements', async () => {
    const { app, sets, resend, choose, armed } = await conversation();
    sets('Five', 'today 5pm');
    await app.ask('Remind me at 5pm');
    sets('Six', 'today 6pm');
    await resend('Remind me at 5pm', 'Remind me at 6pm');
    const [{ sessionId }] = await app.reminders();
    await app.archive(sessionId, true);
    await app.restore(sessionId, false);
    await choose('Set Five');
    await app.restore(sessionId);
    expect(await armed()).toEqual(['Five']);
  });

  test('one of the user’s that the reply deleted is named as staying so', async () => {
    const { app, model, sets, resend } = await conversation();
    const { id } = await app.remind((await app.call('session.list'))[0].id, 'Mine', 'tomorrow');
    model.script.push(calling('schedule_delete', { id }), saying('Deleted'));
    await app.ask('Drop it');
    sets('Other', 'today 6pm');
    expect(await resend('Drop it', 'Add one')).toMatchObject({ remindersLeft: ['Mine'] });
  });

  test('go if only the model has changed them, and one that the user deleted does not come back', async () => {
    const { app, model, sets, resend, choose, armed } = await conversation();
    for (const title of ['Kept', 'Deleted']) {
      sets(title, 'today 5pm');
      await app.ask(`Set me ${title}`);
    }
    const idOf = async (title) => (await app.reminders()).find((reminder) => reminder.title === title).id;
    model.script.push(
      calling('schedule_update', { id: await idOf('Kept'), when: 'today 7pm' }),
      saying('Moved'),
      saying('Hello'),
    );
    await app.ask('Later');
    await app.act('delete', { id: await idOf('Deleted') });
    expect((await resend('Set me Kept', 'Hi')).remindersRemoved).toEqual(['Kept']);
    await choose('Moved');
    expect(await armed()).toEqual(['Kept']);
  });
});

describe('an earlier version', () => {
  test.each([
    ['has failed', failing(400)],
    ['waits for another try', failing(503)],
    ['is still coming', (exchange) => exchange.say('Half')],
  ])('is chosen again when the reply that replaced it %s: it is searched, exported and sent', async (_, outcome) => {
    const { app, model, sessionId, texts, choose } = await conversation();
    model.script.push(saying('The good answer'), outcome, saying('More'));
    await app.ask('Why?');
    await app.call('session.resend', { sessionId, seq: app.events().length - 1 });
    await model.request(2);
    await eventually(async () =>
      expect(
        !app.work().running || app.work().retry || (await app.call('session.replySoFar', { sessionId })),
      ).toBeTruthy(),
    );
    await choose('The good answer');
    await app.pass(DAY);
    expect([await texts(), model.requests.length]).toEqual([['Why?', 'The good answer'], 2]);
    expect((await app.call('search.run', { query: 'good answer', wait: true })).results).toHaveLength(1);
    const path = join(tempDir(), 'a.md');
    await app.call('session.export', { sessionId, path });
    expect(readFileSync(path, 'utf8')).toMatch(/The good answer\n+$/);
    await app.ask('And?');
    expect(model.requests[2].body.messages.slice(1).map(({ role }) => role)).toEqual(['user', 'assistant', 'user']);
    expectWellFormed(app.events());
  });

  test('brings the turns that led to it, also from inside another version, and leaves notes alone', async () => {
    const { app, model, sessionId, texts, resend, choose } = await conversation();
    model.script.push(...['A', 'B1', 'B2', 'C'].map(saying));
    for (const prompt of ['a', 'b1']) await app.ask(prompt);
    await app.call('session.addNote', { sessionId, text: 'Note' });
    await resend('b1', 'b2');
    await resend('a', 'c');
    for (const [words, expected] of [
      ['B1', ['a', 'A', 'b1', 'B1', 'Note']],
      ['C', ['Note', 'c', 'C']],
      ['B2', ['a', 'A', 'Note', 'b2', 'B2']],
      ['B1', ['a', 'A', 'b1', 'B1', 'Note']],
    ]) {
      await choose(words);
      expect(await texts()).toEqual(expected);
    }
    expect((await failureOf(choose('A'))).code).toBe('api/invalid-arguments');
  });
});

describe('an exported log', () => {
  async function withRemovedText() {
    const { app, model } = await conversation();
    const { id: sessionId } = await app.call('session.create', {});
    const note = async (text) => ({
      sessionId,
      messageId: (await app.call('session.addNote', { sessionId, text })).messageId,
    });
    await app.call('note.delete', await note('zyzzyva first note'));
    const edited = await note('zyzzyva draft');
    for (const text of ['zyzzyva again', 'Final note']) await app.call('note.edit', { ...edited, text });
    model.script.push(
      calling('schedule_create', { title: 'zyzzyva', when: 'in 1 hour' }),
      saying('zyzzyva reply'),
      saying('Good reply'),
    );
    await app.ask('zyzzyva prompt', sessionId);
    await app.call('session.resend', {
      sessionId,
      seq: app.events(sessionId).length - 1,
      text: 'Good prompt',
      wait: true,
    });
    const exported = async (more) => {
      const path = join(tempDir(), 'a.jsonl');
      await app.call('session.export', { sessionId, path, ...more });
      return path;
    };
    return { app, sessionId, exported };
  }

  test.each([
    [{}, false],
    [{ everything: true }, true],
  ])('with %j holds removed text: %s; it opens and goes on either way', async (options, holdsIt) => {
    const { app, sessionId, exported } = await withRemovedText();
    const path = await exported(options);
    expect(readFileSync(path, 'utf8').includes('zyzzyva')).toBe(holdsIt);
    const other = await agentCore();
    expect((await other.app.call('import.run', { paths: [path] })).failed).toEqual([]);
    expect(await other.app.show(sessionId)).toMatchObject({ title: 'Final note', inbox: { 'next-turn': [] } });
    expect(await other.app.texts(sessionId)).toEqual(['Final note', 'Good prompt', 'Good reply']);
    other.model.script.push(saying('Still here'));
    await other.app.ask('Hello?', sessionId);
    expectWellFormed(other.app.events(sessionId));
    expect(await app.call('import.run', { paths: [path] })).toMatchObject({
      unchanged: [{ id: sessionId }],
      failed: [],
    });
  });

  test('brings later removals and edits to a Dogear that has imported it before', async () => {
    const { app, sessionId, exported } = await withRemovedText();
    const other = testCore();
    const { messageId } = await app.call('session.addNote', { sessionId, text: 'Soon removed' });
    await other.call('import.run', { paths: [await exported()] });
    await app.call('note.delete', { sessionId, messageId });
    await app.call('note.edit', {
      sessionId,
      messageId: (await app.show(sessionId)).messages[0].id,
      text: 'Changed again',
    });
    expect(await other.call('import.run', { paths: [await exported()] })).toMatchObject({ grown: [{ id: sessionId }] });
    expect(await other.texts(sessionId)).toEqual(['Changed again', 'Good prompt', 'Good reply']);
  });

  test('leaves out a summary that may repeat a removed note', async () => {
    const app = testCore();
    const compactionId = 'c1';
    await importing(app, {
      'a.jsonl': logOf([
        appended('user/message', { ...userMessage('n', 'zyzzyva'), source: { kind: 'user', note: true } }),
        event('compaction/start', { compactionId }),
        event('compaction/summary', { compactionId, summary: text('About zyzzyva'), shadowedSeqs: [0] }),
        event(
          'user/message',
          { ...userMessage('s', 'About zyzzyva'), source: { kind: 'plugin', plugin: 'compact' } },
          replacing(0),
        ),
        event('compaction/end', { compactionId }),
        said('u', 'Later'),
      ]),
    });
    await app.call('note.delete', { sessionId: 's1', messageId: 'n' });
    const path = join(tempDir(), 'a.jsonl');
    await app.call('session.export', { sessionId: 's1', path });
    expect(readFileSync(path, 'utf8')).not.toMatch(/zyzzyva|compaction/);
    expect(await testCore().call('import.run', { paths: [path] })).toMatchObject({ imported: [{ id: 's1' }] });
  });
});

test('an export leaves out the quote of a removed note, and an earlier export’s picture that is no longer there', async () => {
  const { app } = await conversation();
  const sessionId = (await app.call('session.list'))[0].id;
  const { messageId } = await app.call('session.addNote', { sessionId, text: 'oopsnote private' });
  await app.remind(sessionId, 'Look', 'in 1 minute', { messageId });
  await app.pass(60_000);
  await app.call('note.delete', { sessionId, messageId });
  const folder = tempDir();
  mkdirSync(join(folder, 'out_files'));
  for (const name of ['0123456789abcdef.png', 'mine.png']) writeFileSync(join(folder, 'out_files', name), '');
  for (const [name, format] of [
    ['out.md', 'markdown'],
    ['out.jsonl', 'log'],
  ]) {
    await app.call('session.export', { sessionId, path: join(folder, name), format });
    expect(readFileSync(join(folder, name), 'utf8')).toContain('Look');
    expect(readFileSync(join(folder, name), 'utf8')).not.toContain('oopsnote');
  }
  expect(readdirSync(join(folder, 'out_files'))).toEqual(['mine.png']);
});
