import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Argument, type Command } from 'commander';
import { CONNECTABLE, type Connectable } from '../../../shared/agent/connecting.ts';
import { parsedJson, pick } from '../../../shared/json.ts';
import { inEnglish } from '../../../shared/locales/wording.ts';
import { stringAt } from '../../../shared/session/content.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { isAgentsShell, refuseAgent } from '../calling-agent.ts';
import { CommandError } from '../command-error.ts';
import { terminal } from '../current-terminal.ts';
import type { Invocation } from '../invocation.ts';
import { lines, oneLine, type Text, warn } from '../output.ts';

/** By its whole path, since an agent may have another PATH. On the app's own runtime, that takes the app's launcher. */
function thisCommand(): string[] {
  if (!process.versions.electron) return [process.execPath, realpathSync(process.argv[1] as string)];
  const launcher = join(homedir(), '.local', 'bin', 'dogear');
  return [existsSync(launcher) ? launcher : 'dogear'];
}

function listed(items: string[]): Text {
  return lines(items.map((item) => oneLine(`- ${item}`)));
}

async function connect(
  run: Invocation,
  kind: Connectable,
  { remove = false, yes }: { remove?: boolean; yes?: true },
): Promise<void> {
  if (isAgentsShell()) refuseAgent();
  const { planConnecting } = await import('../../core/connecting/plan.ts');
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const command = [...thisCommand(), '--data-dir', run.dataDir];
  const plan = await planConnecting({ kind, remove, call: run.call, home: homedir(), env, command });
  const changes = plan.changes.map((change) => inEnglish(change));
  const name = SOURCE_NAMES[kind];
  if (changes.length > 0 && !yes) {
    if (!run.json) warn(lines(['This will:', listed(changes)]));
    if (!(await run.confirm('Go ahead?')))
      throw new CommandError('cli/usage', 'Nothing was changed. To go ahead without being asked, add --yes.', {
        details: { changes },
      });
  }
  await plan.carryOut();
  const idle =
    !remove &&
    !(await run.timerOwner()) &&
    'Dogear follows agents and rings only while the app or "dogear serve" is running.';
  const notes = [...plan.notes.map((note) => inEnglish(note)), ...(idle ? [idle] : [])];
  const outcome = `${name} is ${changes.length > 0 ? 'now' : 'already'} ${remove ? 'disconnected' : 'connected'}.`;
  run.print({ kind, connected: !remove, changes, notes }, () =>
    lines([yes === true && changes.length > 0 && listed(changes), outcome, ...notes]),
  );
}

/** Whatever it is given and whatever goes wrong, it says nothing and succeeds, so that it never disturbs its agent. */
async function takeHook(run: Invocation, kind: Connectable): Promise<void> {
  try {
    const event = parsedJson(await terminal().readInput());
    if (stringAt(event, 'hook_event_name') !== 'PermissionRequest' || !existsSync(run.dataDir)) return;
    await run.call('source.asksPermission', {
      kind,
      sourceId: stringAt(event, 'session_id'),
      tool: stringAt(event, 'tool_name'),
      arguments: JSON.stringify(pick(event, 'tool_input') ?? {}),
    });
  } catch {}
}

export function addConnectCommands(program: Command, run: Invocation): void {
  program
    .command('connect')
    .description('follow an agent, give it Dogear’s tools, and set up waking it; it first shows what that changes')
    .addArgument(new Argument('<kind>').choices(CONNECTABLE))
    .option('--remove', 'take back what connecting changed')
    .option('--yes', 'do not ask')
    .action((kind: Connectable, options: { remove?: true; yes?: true }) => connect(run, kind, options));
  program
    .command('hook', { hidden: true })
    .argument('<kind>')
    .action((kind: Connectable) => takeHook(run, kind));
}
