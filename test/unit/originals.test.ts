import { appendFileSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { stageRestore } from '../../electron/core/backup/restore.ts';
import { DAY, MINUTE, toIso } from '../../shared/instants.ts';
import { SCHEDULED_FRAME } from '../../shared/session/reminder-message.ts';
import { agentCore, eventually, expectWellFormed } from '../support/agent-core.ts';
import {
  asLines,
  chatGptConversation,
  claudeAiConversation,
  codexPath,
  codexRecords,
  geminiRecords,
  openCodeStore,
  PNG,
  piRecords,
  uuid,
  writeFile,
} from '../support/agent-files.ts';
import { commandIn } from '../support/command.ts';
import { filesWith, withHome } from '../support/following.ts';
import { saying } from '../support/model-server.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

const KEY = `sk-ant-api03-${'Zq7'.repeat(20)}`;
const about = (...prompts) => prompts.flatMap((prompt) => [prompt, `About ${prompt}`]);
const rewrite = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));

/** A followed Claude Code session with these turns. */
async function followed(...prompts) {
  const given = withHome();
  const session = given.claude();
  const turns = prompts.map((prompt) => session.turn(prompt));
  session.append(...turns);
  await given.follow();
  const from = (turn, prompt) => [
    session.prompt(prompt, { parentUuid: turn[1].uuid }),
    session.says(`About ${prompt}`),
  ];
  return { ...given, session, id: session.id, turns, from };
}

describe('branches', () => {
  test('are folded where they part, and are searched and exported as such', async () => {
    const { app, session, id, turns, from, catchUp, show, idOf, found, exported, events } = await followed(
      'One',
      'Pangolin',
    );
    await app.call('session.addNote', { sessionId: id, text: 'My note' });
    session.append(from(turns[0], 'Three'));
    await catchUp();
    expect(await app.texts(id)).toEqual([...about('One'), 'My note', ...about('Three')]);
    expect((await show(id)).branches).toMatchObject([
      { afterMessageId: await idOf(id, 'About One'), messages: [{ text: 'Pangolin' }, { text: 'About Pangolin' }] },
    ]);
    expectWellFormed(events(id));
    expect(await found('pangolin')).toMatchObject([{ branch: 'other' }, { branch: 'other' }]);
    expect(await exported(id, 'out.md')).toMatch(
      /About One.*## Another branch.*Pangolin.*## The main line.*My note.*Three/s,
    );
    expect(await exported(id, 'out.jsonl')).toContain('About Pangolin');
  });

  test('change places when the other terminal goes on, and what was the user’s stays beside its message', async () => {
    const { app, session, id, turns, from, catchUp, branches, idOf, found } = await followed('One', 'Left');
    const note = (text) => app.call('session.addNote', { sessionId: id, text });
    const { messageId } = await note('After left');
    const dogEar = await app.remind(id, 'Look', 'in 1 minute', { messageId: await idOf(id, 'About Left') });
    session.append(from(turns[0], 'Right'));
    await catchUp();
    await note('After right');
    await app.call('note.edit', { sessionId: id, messageId, text: 'After left, changed' });
    await app.pass(MINUTE);
    const [delivery] = await app.call('due.list');
    await found('left');

    session.append(from(turns[1], 'Left again'));
    await catchUp();
    const texts = await app.texts(id);
    expect(texts).toEqual([
      ...about('One'),
      'After right',
      expect.stringMatching(/^Look/),
      ...about('Left'),
      'After left, changed',
      ...about('Left again'),
    ]);
    expect(await branches(id)).toEqual([about('Right')]);
    const textAt = async (request) => {
      const seq = await app.call('session.locate', { sessionId: id, ...request });
      return app.core.workspace.messages.at(id, seq).content[0].text;
    };
    expect(await textAt({ seq: dogEar.quote.seq, messageId: dogEar.quote.messageId })).toBe('About Left');
    expect(await textAt({ seq: delivery.messageSeq, card: { id: dogEar.id, scheduledAt: delivery.scheduledAt } })).toBe(
      'Look',
    );
    expect((await found('right')).map(({ snippet, branch }) => [snippet, branch]).sort()).toEqual([
      ['About Right', 'other'],
      ['After right', undefined],
      ['Right', 'other'],
    ]);
  });

  test('are taken back only where the log says so, at a second rewind too', async () => {
    const { session, id, turns, from, catchUp, show } = await followed('One', 'Two');
    for (const prompt of ['Three', 'Four']) {
      const [asked, answered] = from(turns[0], prompt);
      session.append(asked, { type: 'last-prompt', explicit: true }, answered);
      await catchUp();
    }
    expect(await show(id)).toMatchObject({
      messages: about('One', 'Four').map((text) => ({ text })),
      branches: ['Two', 'Three'].map((text) => ({ takenBack: true, messages: [{ text }, {}] })),
    });
  });

  test('leave Dogear’s own turn after its message, whole, and out of what the model is not to see', async () => {
    const { app, model } = await agentCore();
    const { claude, follow, catchUp, events } = withHome(() => app);
    const session = claude();
    const first = session.turn('One');
    session.append(first, session.turn('Pangolin'));
    await follow();
    model.otherwise = saying('From the model');
    await app.ask('Mine', session.id);
    session.append(session.prompt('Three', { parentUuid: first[1].uuid }), session.says('About Three'));
    await catchUp();
    expect(await app.texts(session.id)).toEqual([...about('One'), 'Mine', 'From the model', ...about('Three')]);
    await app.ask('Again', session.id);
    expectWellFormed(events(session.id));
    const sent = JSON.stringify(model.requests.at(-1).body.messages);
    expect([sent.includes('About Three'), sent.includes('From the model'), sent.includes('Pangolin')]).toEqual([
      true,
      true,
      false,
    ]);
  });
});

describe('an original only gains', () => {
  test.each([
    ['deleted and written to again', (path) => rmSync(path)],
    [
      'put back from an older copy',
      (path) => rewrite(path, (text) => text.split('\n').slice(0, 2).join('\n').concat('\n')),
    ],
    ['cut short in the middle of a line', (path) => rewrite(path, (text) => text.slice(0, -40))],
  ])('when its file is %s', async (_, harm) => {
    const { app, session, id, catchUp, branches, original } = await followed('One', 'Two');
    const before = readFileSync(session.path, 'utf8');
    harm(session.path);
    await catchUp();
    const third = session.turn('Three');
    session.append(third);
    await catchUp();
    expect([await app.texts(id), await branches(id)]).toEqual([about('One', 'Two', 'Three'), []]);
    const [kept] = Object.values(await original(id));
    expect([kept.startsWith(before), kept.endsWith(asLines(third))]).toEqual([true, true]);
  });

  test('when it goes on differently in a second folder', async () => {
    const { app, session, id, turns, from, catchUp, claude, branches } = await followed('One', 'Here');
    writeFile(claude({ cwd: '/code/other' }).path, asLines([...turns[0], ...from(turns[0], 'There')]));
    await catchUp();
    expect([await app.texts(id), await branches(id)]).toEqual([about('One', 'There'), [about('Here')]]);
    session.append(from(turns[1], 'Here again'));
    await catchUp();
    expect([await app.texts(id), await branches(id)]).toEqual([about('One', 'Here', 'Here again'), [about('There')]]);
  });

  test('when the agent goes on under a new id, whichever file is read first', async () => {
    const { app, claude, follow, catchUp } = withHome();
    const [old, next] = [claude(), claude({ id: uuid(2) })];
    const first = old.turn('One');
    old.append(first, { type: 'continued-in', continuedInSessionId: next.id });
    next.append(first, next.prompt('Two', { parentUuid: first[1].uuid }), next.says('About Two'));
    await follow();
    rmSync(old.path);
    next.append(next.turn('Three'));
    await catchUp();
    expect(await app.call('session.list')).toMatchObject([{ id: old.id }]);
    expect(await app.texts(old.id)).toEqual(about('One', 'Two', 'Three'));
    expect((await app.call('session.wayBack', { sessionId: old.id })).command).toContain(next.id);
  });

  test('and one that is damaged is named, and mended by importing its file', async () => {
    const { app, session, id, original } = await followed('One');
    app.core.db.exec("UPDATE original_blocks SET body = x'00'");
    expect((await app.call('store.examine')).problems).toMatchObject([
      { id, message: expect.stringContaining('original') },
    ]);
    await app.call('import.run', { paths: [session.path] });
    expect([(await app.call('store.examine')).problems, await app.texts(id)]).toEqual([[], about('One')]);
    expect(Object.values(await original(id))).toEqual([readFileSync(session.path, 'utf8')]);
  });
});

test('a key that is scrubbed from the log goes out of sight, and an older copy does not bring it back', async () => {
  const { app, session, id, catchUp, show, found, exported, original, idOf } = await followed(`Use ${KEY}`, 'Two');
  session.append(session.titled(`About ${KEY}`), { type: 'last-prompt', lastPrompt: `Use ${KEY}` });
  await catchUp();
  await found('use');
  const unscrubbed = readFileSync(session.path, 'utf8');
  for (const text of [unscrubbed.replaceAll(KEY, 'REDACTED'), unscrubbed]) {
    writeFileSync(session.path, text);
    await catchUp();
    const everything = [
      await show(id),
      await exported(id, 'out.jsonl'),
      await original(id),
      app.core.workspace.sessions.find(id),
    ];
    expect(JSON.stringify(everything)).not.toContain(KEY);
    expect(await show(id)).toMatchObject({ title: 'About REDACTED', preview: 'Use REDACTED' });
    expect([(await found('Zq7Zq7')).length, (await found('redacted')).length]).toEqual([0, 3]);
  }
  expect(await app.call('session.earlierTexts', { sessionId: id })).toMatchObject([
    { text: `Use ${KEY}`, messageId: await idOf(id, 'Use') },
    { text: `About Use ${KEY}` },
    { text: `About ${KEY}`, messageId: null },
  ]);
});

test('a key that is scrubbed from spilled output alone goes out of sight, in a subagent too', async () => {
  const { app, session, id, claude, catchUp, found, original } = await followed('One');
  const folder = join(dirname(session.path), id);
  const spilled = writeFile(join(folder, 'tool-results/b1.txt'), 'It is zyzzyva');
  const notice = `<persisted-output>\nOutput too large. Full output saved to: ${spilled}\n\nIt`;
  const spilling = (log) => [log.prompt('Look'), log.calls('c1', 'Bash', {}), log.result('c1', notice)];
  session.append(spilling(session));
  writeFile(join(folder, 'subagents/agent-a1.jsonl'), asLines(spilling(claude({ count: 50 }))));
  await catchUp();
  const outputs = () => Promise.all([id, 'agent-a1'].map(async (one) => (await app.texts(one)).at(-1)));
  expect(await outputs()).toEqual(['It is zyzzyva', 'It is zyzzyva']);
  rewrite(spilled, (text) => text.replace('zyzzyva', 'hidden'));
  await catchUp();
  expect([await outputs(), await found('zyzzyva')]).toEqual([['It is hidden', 'It is hidden'], []]);
  expect(Object.entries(await original(id))).toContainEqual([
    `projects/-code-shop/${id}/tool-results/b1.txt`,
    'It is hidden',
  ]);
});

test('so does one in OpenCode’s spilled output', async () => {
  const { app, home } = withHome();
  const { db, say } = openCodeStore(home);
  onTestFinished(() => db.close());
  const spilled = writeFile(join(dirname(db.name), 'tool-output/tool_1'), 'It is zyzzyva');
  say('m1', 'user', 'Look');
  say('m2', 'assistant', '');
  const state = {
    status: 'completed',
    input: {},
    output: `...output truncated...\n\nFull output saved to: ${spilled}\n`,
  };
  db.prepare("UPDATE part SET data = ? WHERE id = 'm2'").run(
    JSON.stringify({ type: 'tool', callID: 'c1', tool: 'bash', state }),
  );
  const output = () => app.call('import.run', { paths: [home] }).then(async () => (await app.texts('ses_1')).at(-1));
  expect(await output()).toBe('It is zyzzyva');
  rewrite(spilled, (text) => text.replace('zyzzyva', 'hidden'));
  expect(await output()).toBe('It is hidden');
});

test('an older copy of Codex’s list of titles revives neither a scrubbed title nor a former one', async () => {
  const { app, home, show, found } = withHome();
  writeFile(codexPath(home, uuid(1)), asLines(codexRecords(uuid(1), 'One')));
  const titledAs = async (thread_name, hour) => {
    const entry = { id: uuid(1), thread_name, updated_at: `2027-01-31T${hour}:00:00Z` };
    writeFile(join(home, '.codex/session_index.jsonl'), asLines([entry]));
    await app.call('import.run', { paths: [home] });
    return (await show(uuid(1))).title;
  };
  expect([await titledAs('Key zyzzyva', 10), await titledAs('Key', 10), await titledAs('Key zyzzyva', 10)]).toEqual([
    'Key zyzzyva',
    'Key',
    'Key',
  ]);
  expect(await found('zyzzyva')).toEqual([]);
  expect(await app.call('session.earlierTexts', { sessionId: uuid(1) })).toMatchObject([{ text: 'Key zyzzyva' }]);
  expect([await titledAs('New', 11), await titledAs('Key', 10), await titledAs('Key', 12)]).toEqual([
    'New',
    'New',
    'Key',
  ]);
});

describe('erasing a message', () => {
  const SECRET = 'the word is zyzzyva, as you know';
  const inExport = (conversation) => (home) =>
    writeFile(join(home, 'conversations.json'), JSON.stringify([conversation]));
  const SOURCES = {
    'Claude Code': (_, { claude }) => {
      const session = claude();
      return session.append(session.prompt(SECRET), session.says('Done'), { type: 'last-prompt', lastPrompt: SECRET })
        .path;
    },
    Codex: (home) => {
      const [meta, started, ...rest] = codexRecords(uuid(1), SECRET);
      const payload = { type: 'message', role: 'user', content: [{ type: 'input_text', text: SECRET }] };
      return writeFile(
        codexPath(home, uuid(1)),
        asLines([meta, started, { ...started, type: 'response_item', payload }, ...rest]),
      );
    },
    'Gemini CLI': (home) =>
      writeFile(join(home, '.gemini/tmp/p/chats/session-1.jsonl'), asLines(geminiRecords(uuid(1), SECRET))),
    pi: (home) => writeFile(join(home, '.pi/agent/sessions/--code--/1Z_a.jsonl'), asLines(piRecords('a', SECRET))),
    OpenCode: (home) => {
      const { db, say } = openCodeStore(home);
      onTestFinished(() => db.close());
      say('m1', 'user', SECRET);
      say('m2', 'assistant', 'Done');
      return db.name;
    },
    ChatGPT: inExport(chatGptConversation('c1', 'Chat', [SECRET, 'Done'])),
    'Claude.ai': inExport(claudeAiConversation('c1', 'Chat', [SECRET, 'Done'])),
  };

  test.for(Object.keys(SOURCES))(
    'of %s leaves it nowhere, and the original that is exported reads the same',
    async (name) => {
      const given = withHome();
      const { app, home, found, idOf } = given;
      const paths = [SOURCES[name](home, given)];
      const [{ id: sessionId }] = (await app.call('import.run', { paths })).imported;
      const [before, messageId] = [await app.texts(sessionId), await idOf(sessionId, SECRET)];
      const reminder = await app.call('reminder.add', { sessionId, messageId, when: 'in 1 minute' });
      await app.pass(MINUTE);
      expect(await found('zyzzyva')).not.toEqual([]);

      await app.call('session.eraseMessage', { sessionId, messageId });
      app.core.db.exec("UPDATE imports SET reader_version = 0, progress = json_remove(progress, '$.stamp')");
      await app.call('import.run', { paths });
      await app.restart();
      const erased = before.map((text) => text.replace(SECRET, '[erased]'));
      expect(await app.texts(sessionId)).toEqual([...erased, '[erased]']);
      expect([await idOf(sessionId, '[erased]'), await found('zyzzyva')]).toEqual([messageId, []]);
      expect(await app.reminder(reminder.id)).toMatchObject({ damaged: false, quote: { text: '[erased]' } });
      expect(filesWith(app.dataDir, 'zyzzyva')).toEqual([]);

      const path = tempDir();
      const written = await app.call('session.exportOriginal', { sessionId, path });
      expect(filesWith(path, 'zyzzyva')).toEqual([]);
      // OpenCode's rows are written as JSON, which is no store of its own.
      if (name === 'OpenCode') return;
      const other = testCore();
      await other.call('import.run', written);
      expect(await other.texts(sessionId)).toEqual(erased);
    },
  );

  test('takes its picture, its spilled output and its earlier versions, and holds against later bookkeeping', async () => {
    const { app, session, id, catchUp, idOf, original } = await followed('One');
    const spilled = writeFile(join(dirname(session.path), id, 'tool-results/b1.txt'), 'First line\nzyzzyva');
    const picture = { type: 'image', source: { type: 'base64', data: PNG.toString('base64') } };
    session.append(
      session.prompt([{ type: 'text', text: 'quagga one' }, picture]),
      session.calls('c1', 'Bash', { command: 'cat notes' }),
      session.result('c1', `<persisted-output>\nOutput too large. Full output saved to: ${spilled}\n\nFirst line`),
    );
    await catchUp();
    rewrite(session.path, (text) => text.replace('quagga one', 'quagga two'));
    await catchUp();
    for (const words of ['quagga', 'zyzzyva'])
      await app.call('session.eraseMessage', { sessionId: id, messageId: await idOf(id, words) });
    session.append({ type: 'last-prompt', lastPrompt: 'quagga two' }, session.says('Done'));
    await catchUp();
    expect(await app.texts(id)).toEqual([...about('One'), '[erased]', '', '[erased]', 'Done']);
    expect(JSON.stringify(await original(id))).not.toMatch(/quagga|zyzzyva/);
    expect(await app.call('session.earlierTexts', { sessionId: id })).toEqual([]);
    expect(app.core.db.prepare('SELECT 1 FROM attachments WHERE bytes = ?').get(PNG)).toBeUndefined();
  });

  test('holds against a later compaction, and against a title that repeats it', async () => {
    const { app, home, idOf, original, show } = withHome();
    const path = SOURCES.Codex(home);
    const titleAt = (updated_at) =>
      writeFile(join(home, '.codex/session_index.jsonl'), asLines([{ id: uuid(1), thread_name: SECRET, updated_at }]));
    titleAt('2027-01-31T10:00:00Z');
    await app.call('import.run', { paths: [home] });
    await app.call('session.eraseMessage', { sessionId: uuid(1), messageId: await idOf(uuid(1), SECRET) });
    const replacement_history = [{ type: 'message', role: 'user', content: [{ type: 'input_text', text: SECRET }] }];
    const payload = { message: '', replacement_history };
    appendFileSync(path, asLines([{ timestamp: '2027-01-31T11:00:00Z', type: 'compacted', payload }]));
    for (const at of ['2027-01-31T10:00:00Z', '2027-01-31T11:00:00Z']) {
      titleAt(at);
      await app.call('import.run', { paths: [home] });
      expect(JSON.stringify([await original(uuid(1)), await show(uuid(1))])).not.toContain('zyzzyva');
    }
  });

  test('reaches a store that was set aside, and holds when a backup from before is restored', async () => {
    const { app, id, idOf } = await followed('zyzzyva, said once', 'Two');
    const { path } = await app.call('backup.write', { path: join(tempDir(), 'saved.db') });
    const restore = () => stageRestore(app.dataDir, { path }) && app.restart().then(() => app.core.recover());
    await restore();
    for (const words of ['zyzzyva', 'About zyzzyva'])
      expect(await app.call('session.eraseMessage', { sessionId: id, messageId: await idOf(id, words) })).toMatchObject(
        {
          notErasedFrom: [],
          inSavedBackups: [path],
        },
      );
    expect(filesWith(app.dataDir, 'zyzzyva')).toEqual([]);
    await restore();
    expect(await app.texts(id)).toEqual(['[erased]', '[erased]', ...about('Two')]);
  });

  test('is refused for a note', async () => {
    const { app, id } = await followed('One');
    const note = await app.call('session.addNote', { sessionId: id, text: 'Mine' });
    expect((await failureOf(app.call('session.eraseMessage', note))).message).toContain('A note can be removed');
  });
});

describe('putting back', () => {
  test('writes the log with its subagents and side files, afresh, and never over a file', async () => {
    const { app, session, id, claude, catchUp } = await followed('One');
    const folder = join(dirname(session.path), id);
    const files = [
      session.path,
      writeFile(join(folder, 'tool-results/b1.txt'), 'Output'),
      writeFile(join(folder, 'subagents/agent-a1.jsonl'), asLines(claude({ count: 50 }).turn('Look'))),
      writeFile(join(folder, 'subagents/agent-a1.meta.json'), '{}'),
    ];
    session.append(session.turn('Two'));
    await catchUp();
    const contents = () => files.map((path) => readFileSync(path, 'utf8'));
    const before = contents();
    expect((await failureOf(app.call('source.putBack', { sessionId: id }))).message).toContain('still there');

    rmSync(dirname(session.path), { recursive: true });
    app.clock.jumpTo(toIso(app.clock.now() + 40 * DAY));
    expect((await app.call('source.putBack', { sessionId: id })).paths.toSorted()).toEqual(files.toSorted());
    expect([contents(), Date.now() - statSync(session.path).mtimeMs < MINUTE]).toEqual([before, true]);
    session.append(session.turn('Three'));
    await catchUp();
    expect(await app.texts(id)).toEqual(about('One', 'Two', 'Three'));
  });

  test('is offered when only the log is gone, and not while a second folder still has it', async () => {
    const { app, home, claude } = withHome();
    const [first, id] = [claude(), uuid(1)];
    first.append(first.turn('One'));
    writeFile(join(dirname(first.path), id, 'subagents/agent-a1.jsonl'), asLines(claude({ count: 50 }).turn('Look')));
    await app.call('import.run', { paths: [home] });
    const second = writeFile(first.path.replace('.claude', '.config/claude'), readFileSync(first.path));
    await app.call('import.run', { paths: [home] });
    rmSync(first.path);
    expect((await app.call('session.wayBack', { sessionId: id })).command).toContain(join(home, '.config/claude'));
    rmSync(second);
    expect(await app.call('session.wayBack', { sessionId: id })).toMatchObject({ isGone: true });
    expect((await app.call('source.putBack', { sessionId: id })).paths).toEqual([first.path]);
  });

  test('is refused for a file that was never in its agent’s folder', async () => {
    const { app, claude } = withHome();
    const path = writeFile(join(tempDir(), `${uuid(1)}.jsonl`), asLines(claude().turn('One')));
    await app.call('import.run', { paths: [path] });
    rmSync(path);
    expect(await app.call('session.wayBack', { sessionId: uuid(1) })).toMatchObject({
      whyNotBack: { key: 'sources.notFromItsFolder' },
    });
    await failureOf(app.call('source.putBack', { sessionId: uuid(1) }));
    expect(existsSync(path)).toBe(false);
  });

  test('and exporting the original are commands too', async () => {
    const { app, home, session, id } = await followed('One');
    const before = readFileSync(session.path, 'utf8');
    await app.core.close();
    const [dogear, out] = [commandIn(app.dataDir), tempDir()];
    const name = `projects/-code-shop/${id}.jsonl`;
    expect(await dogear.ok('export', id, '--original', '--out', out)).toEqual({ paths: [join(out, name)] });
    expect((await dogear.json('export', id, '--original', '--out', join(home, '.claude'))).status).toBe(1);
    rmSync(session.path);
    expect(await dogear.ok('source', 'put-back', id)).toEqual({ paths: [session.path] });
    expect([session.path, join(out, name)].map((path) => readFileSync(path, 'utf8'))).toEqual([before, before]);
  });
});

test('a raised reader reads its sessions again in the background, also one whose file is gone', async () => {
  const { app, session, id, show, catchUp } = await followed('One');
  await app.call('session.addNote', { sessionId: id, text: 'Mine' });
  const before = await show(id);
  await app.archive(id);
  rmSync(session.path);
  // As a faulty reader would have left it.
  const { logs, db } = app.core;
  const misread = JSON.parse(JSON.stringify(logs.inspect(id).events).replace('About One', 'Misread'));
  logs.staged.cut(id, 0);
  logs.append(id, misread);
  db.exec('UPDATE imports SET reader_version = 0');
  await app.restart();
  await catchUp();
  await eventually(async () =>
    expect(await show(id)).toMatchObject({ messages: before.messages, archived: true, updatedAt: before.updatedAt }),
  );
});

test('a slash command brings a session back from the archive, and a reminder’s prompt is labelled and does not', async () => {
  const { app, session, id, catchUp, show, exported } = await followed('One');
  await app.archive(id);
  session.append(session.turn(`Is it green?\n\n${SCHEDULED_FRAME} today.]`, 'It is'));
  await catchUp();
  expect(await show(id)).toMatchObject({
    archived: true,
    messages: [{}, {}, { via: 'reminder', text: 'Is it green?' }, {}],
  });
  expect(await exported(id, 'out.md')).toContain('## Sent by a reminder');
  appendFileSync(session.path, asLines([session.prompt('<command-name>/cost</command-name>')]));
  await catchUp();
  expect(await app.isArchived(id)).toBe(false);
});

test('a note in a session with no prompt does not keep the agent’s title out', async () => {
  const { app, claude, follow, catchUp, show } = withHome();
  const session = claude();
  session.append(session.says('Hello'));
  await follow();
  await app.call('session.addNote', { sessionId: session.id, text: 'Mine' });
  session.append(session.titled('Theirs'));
  await catchUp();
  expect((await show(session.id)).title).toBe('Theirs');
});

test('deleting a session for good erases its original', async () => {
  const { app, id } = await followed('zyzzyva');
  expect(filesWith(app.dataDir, 'zyzzyva')).not.toEqual([]);
  await app.archive(id);
  await app.call('workspace.delete', { sessionIds: [id] });
  expect([filesWith(app.dataDir, 'zyzzyva'), app.core.db.prepare('SELECT 1 FROM original_blocks').all()]).toEqual([
    [],
    [],
  ]);
});
