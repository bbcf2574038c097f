import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeSession } from './agent-files.ts';

/** A home folder with one session that the small agent can go on with, and a view of what that agent heard. */
export function agentHome(home, now = Date.now, id = undefined) {
  const project = join(home, 'shop');
  mkdirSync(project, { recursive: true });
  const session = claudeSession(home, { id, cwd: project, now });
  session.append(session.titled('Checkout'), session.turn('Start the build', 'It has started.'));
  const path = join(home, 'heard.jsonl');
  const facts = () => (existsSync(path) ? readFileSync(path, 'utf8').trim().split('\n').map(JSON.parse) : []);
  return {
    project,
    session,
    play: (fault) => writeFileSync(join(home, 'fault'), fault),
    heard: (name) => facts().flatMap((fact) => fact[name] ?? []),
  };
}
