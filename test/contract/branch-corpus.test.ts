// Logs of the kinds that readers get wrong, and snapshots of real agents.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BRANCH_CORPUS, STATE_CORPUS } from '../support/paths.ts';
import { testCore } from '../support/test-core.ts';

const casesIn = (corpus) => globSync('**/expected.json', { cwd: corpus }).map(dirname).sort();
const typed = (messages) => messages.filter(({ sourceKind }) => sourceKind === 'user').map(({ text }) => text);

async function imported(corpus, name) {
  const app = testCore();
  const expected = JSON.parse(readFileSync(join(corpus, name, 'expected.json'), 'utf8'));
  const report = await app.call('import.run', { paths: [join(corpus, name, 'home')] });
  expect([report.failed, report.passedOver, report.imported.flatMap(({ warnings }) => warnings)]).toEqual([
    [],
    undefined,
    [],
  ]);
  expect(report.imported).toHaveLength(1);
  return { app, expected, session: await app.call('session.show', { sessionId: report.imported[0].id }) };
}

describe.skipIf(!existsSync(BRANCH_CORPUS))('logs that are easily misread', () => {
  test.for(casesIn(BRANCH_CORPUS))('%s', async (name) => {
    const { session, expected } = await imported(BRANCH_CORPUS, name);
    expect([session.id, typed(session.messages)]).toEqual([expected.id, expected.mainLine]);
    expect(session.branches.map(({ messages }) => typed(messages))).toEqual(expected.otherBranches);
    expect(session.branches.filter(({ takenBack }) => takenBack)).toEqual([]);
  });
});

describe.skipIf(!existsSync(STATE_CORPUS))('snapshots of real agents', () => {
  test.for(casesIn(STATE_CORPUS))('%s', async (name) => {
    const { session, expected } = await imported(STATE_CORPUS, name);
    const kept = [session, ...session.branches.filter(({ takenBack }) => !takenBack)];
    expect(kept.flatMap(({ messages }) => typed(messages))).toHaveLength(expected.humanPrompts);
    if (/^(failed|limited)$/.test(expected.state)) expect(session.turns.at(-1).reasonKind).toBe('error');
  });

  test('a rewind is taken back, and a second terminal is not', async () => {
    const branchesOf = async (name) => (await imported(STATE_CORPUS, `claude-code/${name}`)).session.branches;
    expect(await branchesOf('rewind')).toMatchObject([
      { takenBack: true, messages: [{ text: 'Now write it in Python' }, {}] },
    ]);
    expect((await branchesOf('two-terminals')).map(({ takenBack }) => takenBack)).toEqual([undefined]);
  });

  test('spilled output is shown whole', async () => {
    const { session } = await imported(STATE_CORPUS, 'claude-code/spilled');
    const [file] = globSync(join(STATE_CORPUS, 'claude-code/spilled/home/.claude/projects/*/*/tool-results/*'));
    expect(session.messages.map(({ text }) => text)).toContain(readFileSync(file, 'utf8'));
  });

  test('a scheduled prompt is labelled', async () => {
    const { session } = await imported(STATE_CORPUS, 'claude-code/cron-fired');
    expect(session.messages.filter(({ via }) => via)).toMatchObject([
      { via: 'automation', text: 'Look at the staging logs' },
    ]);
  });

  test('a session in the background is resumed under its new id', async () => {
    const { app, session, expected } = await imported(STATE_CORPUS, 'claude-code/background');
    expect((await app.call('session.wayBack', { sessionId: session.id })).command).toContain(`--resume ${expected.id}`);
  });
});
