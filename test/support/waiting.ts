import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { SECOND } from '../../shared/instants.ts';
import { agentCore, eventually } from './agent-core.ts';
import { claudeSession } from './agent-files.ts';
import { agentHome } from './agent-home.ts';
import { ACP_AGENT } from './paths.ts';
import { tempDir } from './temp.ts';

const START = '2027-02-01T07:00:00Z';

/** A followed session whose turn has finished, and the small agent to wake it with. */
export async function withWaiting() {
  const home = tempDir();
  mkdirSync(join(home, '.claude'));
  const env = { HOME: home, SHELL: '/bin/sh', AGENT_NOW: String(Date.parse(START)) };
  const { app } = await agentCore(START, undefined, env);
  const agent = agentHome(home, app.clock.now);
  await app.call('agents.set', { kind: 'claude-code', command: ACP_AGENT });
  await app.call('source.follow', { path: join(home, '.claude') });
  const read = () => app.core.sources.following.readNow(['claude-code']);
  await read();
  await app.pass(SECOND);
  return {
    ...agent,
    app,
    claude: (options) => claudeSession(home, { now: app.clock.now, ...options }),
    play(fault, now) {
      if (now) app.core.host.env.AGENT_NOW = String(Date.parse(now) + 30 * SECOND);
      agent.play(fault);
    },
    /** A second later, the agent writes these records, and Dogear reads them. */
    async write(records) {
      await app.pass(SECOND);
      agent.session.append(records());
      await read();
      await app.pass(0);
    },
    /** Lets time pass. A delivery may first read the agent's log, which takes real time. */
    async settle(milliseconds) {
      await app.pass(milliseconds);
      await eventually(async () => {
        await app.pass(0);
        const owed = app.core.db.prepare('SELECT id FROM reminders WHERE next_at <= @now OR extra_at <= @now');
        expect(owed.all({ now: app.clock.now() })).toEqual([]);
      });
    },
  };
}
