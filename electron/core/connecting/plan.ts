// Connecting an agent in one step, and taking that back. It runs in the command or the app's main thread, by way of the api.

import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Connectable, ConnectingResult, ConnectingStep } from '../../../shared/agent/connecting.ts';
import { AGENT_PRESETS, commandLine } from '../../../shared/agent/outside-agents.ts';
import type { Caller } from '../../../shared/api/rpc.ts';
import { DogearError } from '../../../shared/errors.ts';
import { jsonEqual, pick } from '../../../shared/json.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { movedFolder } from '../sources/discovery.ts';
import { sourceOf } from '../sources/registry.ts';
import { type Place, SERVER_NAME, SET_UPS } from './agents.ts';
import { Hook } from './hook.ts';
import { isInstalled, runProgram } from './programs.ts';
import { changeSettings, textOfSettings } from './settings-file.ts';

export interface Request {
  kind: Connectable;
  remove: boolean;
  call: Caller;
  home: string;
  /** As in the user's terminal. */
  env: NodeJS.ProcessEnv;
  /** Starts the `dogear` command on this data folder. */
  command: string[];
}

interface Change {
  step: ConnectingStep;
  says: Wording;
  make(): unknown;
}

export interface Plan extends ConnectingResult {
  /** Each step is recorded as it is made, so one that fails leaves nothing that cannot be taken back. */
  carryOut(): Promise<void>;
}

interface Facts extends Request {
  place: Place;
  name: string;
  /** The steps that connecting has made before. */
  made: ConnectingStep[];
  notes: Wording[];
}

async function following({ kind, call, place: { root: path }, remove, made }: Facts): Promise<Change[]> {
  const isFollowed = (await call('source.list', {})).some((folder) => folder.followed && folder.path === path);
  if (remove) {
    const make = (): unknown => call('source.unfollow', { path });
    return isFollowed && made.includes('follow')
      ? [{ step: 'follow', says: worded('connect.unfollow', { path }), make }]
      : [];
  }
  const make = (): unknown => {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return call('source.follow', { path, kind });
  };
  return isFollowed ? [] : [{ step: 'follow', says: worded('connect.follow', { path }), make }];
}

/** For a file that the agent's own command writes anew. */
function copyOfComments(path: string | undefined, name: string): Change[] {
  if (!path || !/(^|\s)#/.test(textOfSettings(path))) return [];
  const copy = `${path}.before-dogear-${new Date().toISOString().slice(0, 19).replaceAll(':', '')}`;
  return [
    { step: 'tools', says: worded('connect.copyFirst', { name, path, copy }), make: () => copyFileSync(path, copy) },
  ];
}

function tools({ kind, name, place, remove, made, notes, command: dogear }: Facts): Change[] {
  const { program, serverIn, adding } = SET_UPS[kind];
  const command = [...dogear, 'mcp'];
  const present = serverIn(place);
  const isCurrent = jsonEqual([pick(present, 'command'), pick(present, 'args') ?? []].flat(), command);
  const isOurs = isCurrent || made.includes('tools');
  if (present && !isOurs) notes.push(worded('connect.serverKept', { name }));
  const takesOut = present !== undefined && isOurs && (remove || !isCurrent);
  const putsIn = !remove && (!present || takesOut);
  if (putsIn) notes.push(worded('connect.restart', { name }));

  if ('file' in adding) {
    const path = adding.file(place);
    const says = putsIn
      ? worded('connect.addServerInFile', { name, path, command: commandLine(command) })
      : worded('connect.removeFromFile', { path });
    const make = (): void => changeSettings(path, ['mcp', SERVER_NAME], putsIn ? adding.entry(command) : undefined);
    return putsIn || takesOut ? [{ step: 'tools', says, make }] : [];
  }
  if ((putsIn || takesOut) && !isInstalled(program, place.env))
    throw new DogearError('agent/failed', worded('connect.notInstalled', { name, program }));
  const running = (key: 'connect.addServer' | 'connect.removeServer', args: string[]): Change => ({
    step: 'tools',
    says: worded(key, { name, command: commandLine([program, ...args]) }),
    make: () => runProgram([program, ...args], place),
  });
  return [
    ...(putsIn || takesOut ? copyOfComments(adding.dropsCommentsOf?.(place), name) : []),
    ...(takesOut ? [running('connect.removeServer', adding.remove)] : []),
    ...(putsIn ? [running('connect.addServer', adding.add(command))] : []),
  ];
}

async function waking({ kind, name, call, env, remove, made, notes }: Facts): Promise<Change[]> {
  const preset = AGENT_PRESETS[kind];
  const present = (await call('agents.list', {})).find((agent) => agent.kind === kind);
  if (remove) {
    const make = (): unknown => call('agents.remove', { kind });
    return present?.preset && made.includes('waking')
      ? [{ step: 'waking', says: worded('connect.removeWaking', { name }), make }]
      : [];
  }
  if (!preset || (present && !present.preset)) return [];
  const [program = ''] = preset.command;
  if (!isInstalled(program, env))
    notes.push(worded('connect.installWaking', { program, npmPackage: preset.npmPackage }));
  const says = worded('connect.addWaking', { name, command: commandLine(preset.command) });
  return present && !present.unconfirmed ? [] : [{ step: 'waking', says, make: () => call('agents.set', { kind }) }];
}

function hook({ kind, name, place, command, remove, notes }: Facts): Change[] {
  const { permissions } = SET_UPS[kind];
  // The hook leaves its work to the background with a POSIX shell.
  const canHook = permissions === 'by-hook' && process.platform !== 'win32';
  if (!remove && !canHook && (permissions === 'hidden' || permissions === 'by-hook'))
    notes.push(worded('connect.noPermissions', { name }));
  if (!canHook) return [];
  const own = new Hook(place.root, command);
  const { path } = own;
  if (own.state() === (remove ? 'missing' : 'present')) return [];
  if (remove) return [{ step: 'hook', says: worded('connect.removeFromFile', { path }), make: () => own.remove() }];
  notes.push(worded('connect.trustHook'));
  return [{ step: 'hook', says: worded('connect.addHook', { name, path }), make: () => own.add() }];
}

/** Changes nothing. */
export async function planConnecting(request: Request): Promise<Plan> {
  const { kind, remove, call, home, env } = request;
  const source = sourceOf(kind);
  const usual = source.homes.map((folder) => join(home, folder));
  const root = movedFolder(source, home, env) ?? usual.find((folder) => existsSync(folder)) ?? (usual[0] as string);
  const name = SOURCE_NAMES[kind];
  const { program } = SET_UPS[kind];
  if (!remove && !existsSync(root) && !isInstalled(program, env))
    throw new DogearError('agent/failed', worded('connect.notInstalled', { name, program }));
  const made = (await call('agents.connected', {})).find((one) => one.root === root)?.steps ?? [];
  const facts: Facts = { ...request, place: { root, home, env }, name, made, notes: [] };
  const changes = [...(await following(facts)), ...tools(facts), ...(await waking(facts)), ...hook(facts)];
  const record = (steps: Iterable<ConnectingStep>, isConnected: boolean): Promise<null> =>
    call('agents.setConnected', { kind, root, steps: [...steps], isConnected });
  return {
    changes: changes.map(({ says }) => says),
    notes: facts.notes,
    async carryOut() {
      const steps = new Set(made);
      for (const { step, make } of changes) {
        await make();
        await record(steps.add(step), true);
      }
      await record(steps, !remove);
    },
  };
}
