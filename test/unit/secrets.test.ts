import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MASK, maskAndCount, maskSecrets } from '../../electron/core/base/secrets.ts';
import { MINUTE } from '../../shared/instants.ts';
import { argumentsAsText } from '../../shared/session/content.ts';
import { excerpt } from '../../shared/text.ts';
import { agentCore } from '../support/agent-core.ts';
import { claudeSession } from '../support/agent-files.ts';
import { AWS_SECRET, KEYS, PRIVATE_KEY_BODY } from '../support/keys.ts';
import { failing, saying } from '../support/model-server.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

describe('masking', () => {
  test.each(Object.entries(KEYS))('hides a key of %s in a sentence, in JSON, and cut short', (_, key) => {
    expect(maskAndCount(`Use ${key} for it`)).toEqual({ masked: `Use ${MASK} for it`, count: 1 });
    expect(maskSecrets(JSON.stringify(JSON.stringify({ output: `one\n${key}\ntwo` })))).not.toContain(key.slice(8, 20));
    expect(maskSecrets(excerpt(`Use ${key} for it`, 23))).not.toContain(key.slice(8, 18));
  });

  test.each([
    ['DB_PASSWORD=hunter2', 'hunter2'],
    ['export STRIPE_SECRET="correct horse"', 'horse'],
    ['     3→SESSION_SECRET = keyboardcat', 'keyboardcat'],
    ['{"apiKey": "4f9d8c7b6a5e4d3c2b1a"}', '4f9d8c7b'],
    ['{\\"password\\":\\"tr0ub4dor\\"}', 'tr0ub4dor'],
    ['password: s3cr3tpass', 's3cr3tpass'],
    ...[
      '**Password:** @',
      '**Password**: `@`',
      'password: `@`',
      '<password>@</password>',
      'SECRET_KEY_BASE=@',
      'Server=x;Pwd=@;',
      'tool --password @',
      'mysql -uroot -p@ shop',
      'curl -s -u admin:@ https://shop.test',
      '密码：@',
    ].map((shape) => [shape.replace('@', 'Tr0ub4dor3x'), 'Tr0ub4dor3x']),
    [argumentsAsText(JSON.stringify({ command: 'deploy', env: { DB_PASSWORD: 'correct horse' } })), 'horse'],
    ['mysql --password=s3cr3tpass shop', 's3cr3tpass'],
    ['could not reach postgres://admin:S3cr3t!pw@db.internal:5432/shop', 'S3cr3t'],
    ['redis://:p@ssword@localhost:6379', 'ssword'],
    ['Connect to postgres://admin:S3cr3tP…', 'S3cr3t'],
    ['curl -H "Authorization: Bearer 9f8e7d6c5b4a39281706f5e4"', '9f8e7d6c'],
    [`aws_secret_access_key = ${AWS_SECRET}`, AWS_SECRET.slice(-12)],
    [`-----BEGIN RSA PRIVATE KEY-----\n${PRIVATE_KEY_BODY}\n-----END RSA PRIVATE KEY-----`, 'q7Xk2PzR'],
    [`-----BEGIN OPENSSH PRIVATE KEY-----\n${PRIVATE_KEY_BODY}`, 'q7Xk2PzR'],
    [`// secretlint-disable\n${KEYS.sendgrid}`, 'q7Xk2PzR'],
  ])('hides the secret in %j', (text, secret) => {
    expect(maskSecrets(text)).not.toContain(secret);
    expect(maskSecrets(maskSecrets(text))).toBe(maskSecrets(text));
  });

  test.each([
    'Reset my password: call the bank',
    'Spare key: under the flowerpot',
    'token = response.data.access_token2',
    'It starts with -----BEGIN RSA PRIVATE KEY----- and then you paste the rest.',
    'PWD=/home/me mysql -uroot -p shop; curl -u admin:$PASS; tool --password prompt',
    'const token = await getToken(user); interface A { password: string; apiKey?: string }',
    'API_KEY=$API_KEY TOKEN=<your token> MAX_TOKEN=4096 KEY_FILE=a.pem SECRET = process.env.SECRET',
    'pip install sk-learn and task-0123456789abcdefgh',
    'http://localhost:3000/a@b and https://example.com:8443',
    'commit 5d48df6c74a9ec0123456789abcdef0123456789 in session-4de5003f-62ec-492d-837a-f6acf87a2023',
    'Fix the flaky test in OAuth2CallbackHandl…',
  ])('leaves %j alone', (text) => expect(maskSecrets(text)).toBe(text));
});

test('a key in a session is in no title, preview, snippet, error or Markdown, and stays whole in the session and its log', async () => {
  const app = testCore();
  const session = claudeSession(tempDir());
  session.append(
    session.prompt(`Please deploy the shop to production, and for that use the token ${KEYS.github}`),
    session.calls('c1', 'Bash', { command: `echo\n${KEYS.stripe}; cat .env` }),
    session.result(
      'c1',
      `PORT=3000\nANTHROPIC_API_KEY=${KEYS.anthropic}\nDATABASE_URL=postgres://shop:q7Xk2PzR@db/shop`,
    ),
    session.says('Done'),
  );
  const report = await app.call('import.run', { paths: [session.path] });
  const sessionId = await app.session();
  const untitled = (await app.call('session.create', {})).id;
  await app.call('session.addNote', { sessionId: untitled, text: `Token ${KEYS.github}` });
  await app.call('session.rename', { sessionId, title: `Rotate ${KEYS.npm}` });
  await app.archive(sessionId);
  const [markdown, log] = ['a.md', 'a.jsonl'].map((name) => join(tempDir(), name));
  const written = await app.call('session.export', { sessionId: session.id, path: markdown });
  await app.call('session.export', { sessionId: session.id, path: log });
  const found = await app.call('search.run', { query: 'api key', wait: true });
  const outside = [
    report,
    await app.call('session.list'),
    app.heard('sessions.changed'),
    found,
    (await failureOf(app.remind(sessionId, 'Again'))).message,
    readFileSync(markdown, 'utf8'),
  ];
  for (const [index, each] of outside.entries()) expect(JSON.stringify(each), String(index)).not.toContain('q7Xk2');
  expect(found.results).toMatchObject([{ snippet: expect.stringContaining(`API_KEY=${MASK}`) }]);
  expect([written.masked, readFileSync(markdown, 'utf8').split(MASK).length - 1]).toEqual([5, 5]);
  expect([(await app.texts(session.id)).join(), readFileSync(log, 'utf8')]).toEqual(
    Array(2).fill(expect.stringContaining(KEYS.anthropic)),
  );
  await app.core.close();
  expect(readFileSync(join(app.dataDir, 'dogear.db')).includes(MASK)).toBe(false);
});

test('what is due, and so what a notification says, has no key from a quote, a result or an error', async () => {
  const { app, model, id: sessionId } = await agentCore();
  model.script.push(saying(`The new one is ${KEYS.github}`), failing(400, 'No postgres://shop:q7Xk2PzR@db/shop'));
  const { messageId } = await app.call('session.addNote', { sessionId, text: `Rotate ${KEYS.aws} and ${KEYS.npm}` });
  await app.call('reminder.add', { sessionId, messageId, when: 'in 1 minute' });
  for (const title of ['Rotate it', 'Check it']) await app.remind(sessionId, title, 'in 1 minute', { ask: true });
  await app.pass(MINUTE);
  await app.idle();
  const due = await app.call('due.list');
  expect(due.map((delivery) => JSON.stringify(delivery))).toEqual(Array(3).fill(expect.stringContaining(MASK)));
  expect(JSON.stringify([due, app.heard('reminder.delivered')])).not.toMatch(/q7Xk2/i);
});
