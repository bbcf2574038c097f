import { existsSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  asLines,
  chatGptConversation,
  claudeAiConversation,
  claudeSession,
  PNG,
  writeFile,
  zipOf,
} from '../support/agent-files.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

const importing = (app, name, content) =>
  app.call('import.run', { paths: [writeFile(join(tempDir(), name), content)] });
const zipped = (conversations, more) => zipOf({ 'export/conversations.json': JSON.stringify(conversations), ...more });

test('a later export updates its conversations, and an older one overwrites nothing', async () => {
  const app = testCore();
  const older = await zipped([chatGptConversation('c1', 'Trip', ['Where?', 'Rome', 'When?', 'May'])]);
  const later = await zipped([
    chatGptConversation('c1', 'Trip to Rome', ['Where?', 'Rome', 'How?', 'By train'], 1_800_000_500),
  ]);
  await importing(app, 'a.zip', older);
  await app.call('session.addNote', { sessionId: 'c1', text: 'Mine' });
  expect(await importing(app, 'b.zip', later)).toMatchObject({ grown: [{ id: 'c1' }] });
  expect(await importing(app, 'a.zip', older)).toMatchObject({ grown: [], unchanged: [{ title: 'Trip to Rome' }] });
  expect(await app.texts('c1')).toEqual(['Where?', 'Rome', 'Mine', 'How?', 'By train']);
  expect((await app.call('session.show', { sessionId: 'c1' })).branches).toMatchObject([
    { messages: [{ text: 'When?' }, { text: 'May' }] },
  ]);
  expect(await app.call('session.wayBack', { sessionId: 'c1' })).toEqual({
    command: null,
    url: 'https://chatgpt.com/c/c1',
    isGone: false,
  });
});

test('a conversation that was deleted for good stays out, until it is asked for by its id', async () => {
  const app = testCore();
  const zip = await zipped(['c1', 'c2'].map((id) => chatGptConversation(id, `About ${id}`, ['Where?', 'Rome'])));
  const paths = [writeFile(join(tempDir(), 'export.zip'), zip)];
  await app.call('import.run', { paths });
  await app.call('workspace.archive', { sessionIds: ['c1', 'c2'] });
  await app.call('workspace.delete', { sessionIds: ['c1', 'c2'] });
  expect((await app.call('import.run', { paths })).deleted).toMatchObject([{ title: 'About c1' }, { id: 'c2' }]);
  expect(await app.call('import.run', { paths, bringBack: ['c2'] })).toMatchObject({
    imported: [{ id: 'c2' }],
    deleted: [{ id: 'c1' }],
  });
  expect((await app.call('import.run', { paths })).unchanged).toMatchObject([{ id: 'c2' }]);
});

test('an image comes from the archive, and an entry’s name is never a path', async () => {
  const app = testCore();
  const picture = { content_type: 'image_asset_pointer', asset_pointer: 'file-service://file-abc' };
  const zip = await zipped([chatGptConversation('c1', 'Cat', [[picture, 'What is it?'], 'A cat'])], {
    'xx/xx/file-abc-cat.png': PNG,
  });
  const path = writeFile(
    join(tempDir(), 'a/b/export.zip'),
    Buffer.from(zip.toString('latin1').replaceAll('xx/xx/', '../../'), 'latin1'),
  );
  expect((await app.call('import.run', { paths: [path] })).failed).toEqual([]);
  const [{ parts }] = (await app.call('session.transcriptBefore', { sessionId: 'c1' })).items;
  expect(
    await app.call('session.image', { sessionId: 'c1', id: parts.find(({ imageId }) => imageId).imageId }),
  ).toContain(PNG.toString('base64'));
  expect(existsSync(join(path, '../../../file-abc-cat.png'))).toBe(false);
});

test('an export that is cut off keeps its whole conversations, and names the rest', async () => {
  const app = testCore();
  const whole = JSON.stringify(['a', 'b'].map((id) => claudeAiConversation(id, `Chat ${id}`, ['Hi', 'Hello'])));
  expect(await importing(app, 'conversations.json', whole.slice(0, -40))).toMatchObject({
    imported: [{ title: 'Chat a' }],
    failed: [{ message: expect.stringMatching(/conversations.json cannot be read: it is cut off/) }],
  });
  const zip = await zipped([chatGptConversation('c1', 'Trip', ['Where?'])]);
  expect((await importing(app, 'a.zip', zip.subarray(0, -30))).failed[0].message).toMatch(/not a whole ZIP archive/);
});

test('what is past a limit is refused by its stated size, without being read', async () => {
  const app = testCore();
  const zip = await zipped([chatGptConversation('c1', 'Trip', ['Where?'.repeat(1e6)])]);
  zip.writeUInt32LE(2 ** 31, zip.lastIndexOf('PK\x01\x02', -1, 'latin1') + 24);
  expect((await importing(app, 'bomb.zip', zip)).failed[0].message).toMatch(
    /more than the limit of 200 times its size/,
  );

  const session = claudeSession(tempDir());
  session.append(session.turn('One'));
  truncateSync(session.path, 5 * 2 ** 30);
  expect((await app.call('import.run', { paths: [session.path] })).failed[0].message).toMatch(
    /larger than the limit of 4,?096/,
  );
});

test('a line past the limit, a bad line and an unknown record cost only themselves', async () => {
  const app = testCore();
  const session = claudeSession(tempDir());
  const [first, long, last] = [session.turn('One'), session.prompt('x'.repeat(65 * 2 ** 20)), session.turn('Two')];
  const content = `${asLines([...first, long, { type: 'hologram' }])}{"broken\n${asLines(last)}`;
  const { imported, passedOver } = await importing(app, `${session.id}.jsonl`, content);
  expect([imported[0].warnings, passedOver]).toEqual([
    [expect.stringMatching(/not JSON.*: 1/), expect.stringMatching(/64 MiB.*: 1/)],
    1,
  ]);
  expect(await app.texts(session.id)).toEqual(['One', 'About One', 'Two', 'About Two']);
});

test.for([
  ['budget.xlsx', () => zipOf({ 'xl/workbook.xml': '<x/>' }), /is a spreadsheet/],
  ['budget.csv', () => 'a,b\n1,2\n', /is a spreadsheet/],
  ['cat.png', () => PNG, /is a picture/],
  ['photos.zip', () => zipOf({ 'cat.png': PNG }), /no conversations of ChatGPT or Claude.ai/],
  ['manifest.json', () => '{"data_files":[]}', /list of files of a Claude.ai export/],
  ['package.json', () => readFileSync('package.json'), /JSON of a program that Dogear does not read/],
])('%s is named as what it is, and never as damaged', async ([name, content, message]) => {
  const { failed } = await importing(testCore(), name, await content());
  expect(failed).toMatchObject([{ message: expect.stringMatching(message) }]);
  expect(failed[0].message).not.toMatch(/damaged/);
});
