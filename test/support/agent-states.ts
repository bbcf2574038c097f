import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFile } from './agent-files.ts';
import { STATE_CORPUS } from './paths.ts';

export const stateCases = globSync('*/*/expected.json', { cwd: STATE_CORPUS }).map(dirname).sort();

export function startTimeOf(pid) {
  return process.platform === 'linux'
    ? readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ')[19]
    : '';
}

/** A process that stands for a Claude Code terminal. It ends with its input, so also with this process. */
export function standInProcess() {
  const child = spawn('cat', { stdio: ['pipe', 'ignore', 'ignore'] });
  const exited = once(child, 'exit');
  return { pid: child.pid, kill: () => child.kill() && exited };
}

/** Claude Code's status file for a process. */
export function statusFile(home, pid, facts) {
  const path = join(home, '.claude/sessions', `${pid}.json`);
  const record = { pid, procStart: startTimeOf(pid), startedAt: 1e12, status: 'idle', ...facts };
  const set = (change) => writeFile(path, JSON.stringify(Object.assign(record, change)));
  set({});
  return { path, set, remove: () => rmSync(path) };
}

/** Lays a snapshot out in `home`, with its project below that. With `pid`, its status file is that process's. */
export function snapshot(name, home, pid) {
  const folder = join(STATE_CORPUS, name);
  const project = join(home, 'project');
  cpSync(join(folder, 'home'), home, { recursive: true });
  if (existsSync(join(folder, 'project'))) cpSync(join(folder, 'project'), project, { recursive: true });
  for (const log of globSync(join(home, '.claude/projects/*/*.jsonl')))
    writeFileSync(log, readFileSync(log, 'utf8').replaceAll('/home/user/project', project));
  const [status] = globSync(join(home, '.claude/sessions/*.json')).map((path) => {
    const { pid: _, procStart: __, ...facts } = JSON.parse(readFileSync(path, 'utf8'));
    if (!pid) return undefined;
    rmSync(path);
    return statusFile(home, pid, facts);
  });
  const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  return { ...expected, project, status, takenAt: /Taken at (\S+)\./.exec(expected.note)[1] };
}
