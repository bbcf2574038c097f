import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOUR } from '../../shared/instants.ts';
import { describeCall, readableOutput } from '../../shared/session/tool-call.ts';
import { agentCore, eventually, expectWellFormed } from '../support/agent-core.ts';
import { PNG } from '../support/agent-files.ts';
import { failing, saying } from '../support/model-server.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

const file = (name, bytes) => ({ name, base64: Buffer.from(bytes).toString('base64') });
const sent = (request) => JSON.stringify(request.body.messages);
const note = async (app, sessionId, text, attachments) => ({
  sessionId,
  messageId: (await app.call('session.addNote', { sessionId, text, attachments })).messageId,
});
const seqOf = (app, words) =>
  app.events().find((event) => event.surfaceOp && JSON.stringify(event).includes(words)).seq;

async function exported(app, sessionId, format, everything = undefined) {
  const path = join(tempDir(), 'out');
  await app.call('session.export', { sessionId, path, format, everything });
  return readFileSync(path, 'utf8');
}

describe('a reminder about a message', () => {
  test('takes its title from it, and quotes it when it rings, even after the note is removed', async () => {
    const app = testCore();
    const id = await app.session();
    const about = await note(app, id, '- [ ] **Ring** the [landlord](https://example.com). It is urgent.');
    const reminder = await app.call('reminder.add', { ...about, when: 'in 1 hour' });
    const quote = { sessionId: id, seq: 1, text: expect.stringContaining('It is urgent.') };
    expect(reminder).toMatchObject({ title: 'Ring the landlord', messageId: about.messageId, quote });
    await app.call('note.delete', about);
    await app.restart();
    await app.pass(HOUR);
    expect(await app.call('due.list')).toMatchObject([{ quote }]);
    const { items } = await app.call('session.transcriptBefore', { sessionId: id });
    expect(items.at(-1).cards).toMatchObject([{ title: 'Ring the landlord', text: '', quote }]);
  });

  test('keeps its quote through an edit, a move and an archive that is undone', async () => {
    const app = testCore();
    const [id, other] = [await app.session(), await app.session('Other')];
    const added = await app.call('reminder.add', {
      ...(await note(app, id, 'One. Two.')),
      quote: 'Two',
      when: 'daily 9am',
    });
    await app.act('edit', { id: added.id, revision: 0, parts: { time: '10:00' } });
    await app.act('move', { id: added.id, sessionId: other });
    await app.archive(other, true);
    await app.restore(other);
    expect(await app.reminder(added.id)).toMatchObject({ title: 'Two', quote: { sessionId: id, text: 'Two' } });
  });

  test('gives the model the quote, and a message of another session is refused', async () => {
    const { app, model, id } = await agentCore();
    const about = await note(app, id, 'Build 4711 is running');
    const elsewhere = { ...about, sessionId: await app.session('Other'), when: 'in 1 hour' };
    expect((await failureOf(app.call('reminder.add', elsewhere))).message).toContain('no message with the id');
    await app.call('reminder.add', { ...about, title: 'Is it green?', when: 'in 1 hour', ask: true });
    await app.call('note.delete', about);
    await app.pass(HOUR);
    expect((await model.request(1)).lastText).toMatch(/Is it green\?[\s\S]*> Build 4711 is running/);
  });
});

describe('a note', () => {
  test('is edited and removed by later events, which search, the model and Markdown follow', async () => {
    const { app, model, id } = await agentCore();
    const [first, second] = [await note(app, id, 'Buy aubergines'), await note(app, id, 'Sell bicycle')];
    const found = async (query) => (await app.call('search.run', { query, wait: true })).results.length;
    expect(await found('aubergines')).toBe(1);
    const before = app.events();
    await app.call('note.edit', { ...first, text: '**Buy** courgettes\nand oil' });
    await app.call('note.delete', second);
    await app.call('note.delete', second);
    expect(app.events()).toEqual([...before, ...Array(2).fill(expect.objectContaining({ ignorable: true }))]);
    expect((await app.show()).messages).toMatchObject([{ id: first.messageId, text: '**Buy** courgettes\nand oil' }]);
    expect([await found('aubergines'), await found('bicycle'), await found('courgettes')]).toEqual([0, 0, 1]);
    expect(await app.call('session.find', { sessionId: id, words: 'GETTES and' })).toEqual([[1, 1]]);
    expect(await exported(app, id, 'markdown')).toMatch(/UTC\n\n\*\*Buy\*\* courgettes\\\nand oil\n\n$/);
    expect(await exported(app, id, 'log')).not.toContain('bicycle');
    expect(await exported(app, id, 'log', true)).toContain('bicycle');
    model.otherwise = saying('Yes');
    await app.ask('Anything?');
    expect(sent(model.requests[0])).toContain('courgettes');
    expect(sent(model.requests[0])).not.toMatch(/aubergines|bicycle/);

    expect((await failureOf(app.call('note.edit', { ...second, text: 'x' }))).message).toContain('removed');
    await app.call('note.undelete', second);
    expect(await found('bicycle')).toBe(1);
  });

  test('cannot be blanked or changed in the archive, and a prompt is no note', async () => {
    const { app, model, id } = await agentCore();
    const name = await note(app, id, 'Keep');
    model.otherwise = saying('Yes');
    const { messageId } = await app.send('A prompt', { wait: true });
    expect((await failureOf(app.call('note.edit', { ...name, text: ' ' }))).message).toContain('blank');
    expect((await failureOf(app.call('note.delete', { ...name, messageId }))).message).toContain('not a note');
    await app.archive(id);
    expect((await failureOf(app.call('note.delete', name))).code).toBe('workspace/session-archived');
    expect(await app.texts(id)).toEqual(['Keep', 'A prompt', 'Yes']);
  });
});

describe('sending a prompt again', () => {
  test('replaces it and the turns after it, and keeps the notes between', async () => {
    const { app, model, id } = await agentCore();
    model.script = ['First reply', 'Second reply', 'Third reply', 'Fourth reply'].map(saying);
    await app.ask('Alpha');
    await note(app, id, 'A note');
    await app.ask('Beta');
    await app.call('session.resend', { sessionId: id, seq: seqOf(app, 'Second reply'), wait: true });
    expect(await app.texts(id)).toEqual(['Alpha', 'First reply', 'A note', 'Beta', 'Third reply']);
    expect(sent(model.requests[2]).match(/Beta|Second reply/g)).toEqual(['Beta']);

    await app.call('session.resend', { sessionId: id, seq: seqOf(app, 'Alpha'), text: 'Gamma', wait: true });
    expect(await app.texts(id)).toEqual(['A note', 'Gamma', 'Fourth reply']);
    expect(sent(model.requests[3])).not.toMatch(/Alpha|Beta|reply"/);
    expectWellFormed(app.events());
  });

  test('twice at once sends it once', async () => {
    const { app, model, id } = await agentCore();
    model.script = [saying('Reply')];
    await app.ask('Alpha');
    const again = () => app.call('session.resend', { sessionId: id, seq: seqOf(app, 'Reply') });
    const outcomes = await Promise.allSettled([again(), again()]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    (await model.request(2)).say('Again').end();
    await app.idle();
    expect(await app.texts(id)).toEqual(['Alpha', 'Again']);
  });

  test('from before a summary gives the model what still stands, and not the summary', async () => {
    const { app, model, id } = await agentCore(undefined, undefined, { DOGEAR_MODEL_CONTEXT: '6000' });
    model.otherwise = (exchange) => exchange.say(exchange.body.tools ? 'Noted' : 'SUMMARY OF ALL').end();
    await app.ask('Keep this fact');
    for (let turn = 0; turn < 6; turn++) await app.ask(`Turn ${turn} ${'words '.repeat(400)}`);
    expect(sent(model.requests.at(-1))).toContain('SUMMARY OF ALL');
    await app.call('session.resend', { sessionId: id, seq: seqOf(app, 'Turn 0'), text: 'Instead', wait: true });
    expect(sent(model.requests.at(-1))).toMatch(/Keep this fact.*Instead/);
    expect(sent(model.requests.at(-1))).not.toMatch(/SUMMARY OF ALL|Turn \d/);
  });
});

describe('attachments', () => {
  const attachments = [file('a.png', PNG), file('list.csv', '\ufeffname,größe\r\n')];

  test('reach the model with the standing instructions, and stay with a prompt that is edited', async () => {
    const { app, model, id } = await agentCore();
    model.otherwise = saying('Seen');
    await app.call('settings.set', { instructions: 'Answer in Welsh.' });
    await app.send('', { attachments, wait: true });
    await app.call('session.resend', { sessionId: id, seq: seqOf(app, 'Seen'), text: 'And now?', wait: true });
    const [system, prompt] = model.requests[1].body.messages;
    expect(system.content).toMatch(/Answer in Welsh\.$/);
    expect(prompt.content).toEqual([
      { type: 'text', text: expect.stringMatching(/^And now\?\s+\[Attached file: list.csv\]\nname,größe\r\n/) },
      { type: 'image_url', image_url: { url: `data:image/png;base64,${PNG.toString('base64')}` } },
    ]);
  });

  test.each([
    ['anthropic', /"type":"image","source":\{"type":"base64","media_type":"image\/png","data":"iVBOR/],
    ['openai', /"type":"input_image","image_url":"data:image\/png;base64,iVBOR/],
    ['deepseek', /"type":"image_url","image_url":\{"url":"data:image\/png;base64,iVBOR/],
  ])('go to %s in its own form', async (preset, form) => {
    const { app, model } = await agentCore();
    await app.call('models.save', { preset, url: model.url, key: 'secret', model: 'any' });
    await app.send('Look', { attachments });
    expect(JSON.stringify((await model.request(1)).body)).toMatch(form);
  });

  test('that a model refuses are named as the cause, and do not block the session', async () => {
    const { app, model, id } = await agentCore();
    model.otherwise = (exchange) =>
      (sent(exchange).includes('image_url') ? failing(400, 'unknown variant `image_url`') : saying('Fine'))(exchange);
    const { result } = await app.send('Look', { attachments, wait: true });
    expect(result.failure.message).toContain('small cannot take pictures');
    expect((await failureOf(app.send('Again', { attachments }))).message).toContain('Remove them');
    await app.restart();
    expect(await app.ask('Words only')).toMatchObject({ reply: 'Fine' });
    await eventually(async () => expect((await app.texts(id)).slice(1)).toEqual(['Words only', 'Fine']));
  });

  test.each([
    [file('a.pdf', '%PDF-1.7\n\0\x01'), 'neither a picture'],
    [file('a.txt', Buffer.from('caf\xe9', 'latin1')), 'UTF-8'],
    [file('a.txt', Buffer.from('\ufeffhi', 'utf16le')), 'saved as UTF-16'],
    [file('a.txt', ''), 'is empty'],
    [file('a.log', 'x'.repeat(300_000)), 'at most 256 KiB'],
    [file('a.png', Buffer.concat([PNG, Buffer.alloc(4_000_000)])), 'at most 3.5 MiB'],
  ])('that cannot be taken are refused, and nothing is stored: %#', async (bad, cause) => {
    const { app, id } = await agentCore();
    expect((await failureOf(app.send('Look', { attachments: [attachments[0], bad] }))).message).toContain(cause);
    expect([await app.texts(id), app.core.db.prepare('SELECT * FROM attachments').all()]).toEqual([[], []]);
  });
});

describe('a tool call', () => {
  const patch = '*** Begin Patch\n*** Update File: a.py\n-x\n+y\n*** End Patch\n';
  test.each([
    ['Bash', { command: 'make\nmake test' }, 'command', 'make\nmake test', 'make\nmake test'],
    ['shell', { command: ['zsh', '-lc', 'ls "a b"'] }, 'command', 'ls "a b"', 'ls "a b"'],
    ['shell', { command: ['rm', 'a b'] }, 'command', "rm 'a b'", "rm 'a b'"],
    ['run_code', { code: '\nawait f("x");\n' }, 'code', 'await f("x");', 'await f("x");'],
    ['edit', { path: 'a.ts', oldText: 'a\nb', newText: 'a\nc' }, 'edit', 'a.ts', ' a\n-b\n+c'],
    ['MultiEdit', { file_path: 'a', edits: [{ old_string: 'x', new_string: 'y' }] }, 'edit', 'a', '-x\n+y'],
    ['apply_patch', patch, 'edit', 'a.py', '*** Update File: a.py\n-x\n+y'],
    ['Read', { file_path: '/a/b' }, 'file', '/a/b', '/a/b'],
    ['Task', { prompt: 'Go', description: 'Count' }, 'agent', 'Count', 'Go'],
    ['todo', { todos: [{ content: 'a "b"', done: true }] }, 'other', '', '- content: a "b"\n  done: true'],
    ['Write', '{"content": "a\\nb \\"c', 'code', '', '{"content": "a\nb "c'],
  ])('%s %j', (name, args, kind, line, first) => {
    const view = describeCall(name, typeof args === 'string' ? args : JSON.stringify(args));
    expect([view.kind, view.line, view.sections[0].text]).toEqual([kind, line, first]);
  });

  test('has output with no escapes and no colour codes', () => {
    expect(readableOutput('{"output":"a\\nb","code":0}')).toBe('output:\n  a\n  b\ncode: 0');
    expect(readableOutput('\x1b[32mok\x1b[0m\n[1] done')).toBe('ok\n[1] done');
  });
});
