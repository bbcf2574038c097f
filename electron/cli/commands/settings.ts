import { type Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../../package.json' with { type: 'json' };
import { AGENT_KINDS } from '../../../shared/agent/outside-agents.ts';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import type { ActiveHours } from '../../../shared/schedule/reminder.ts';
import type { Invocation } from '../invocation.ts';
import { clockTime, hours, orNone, orNull } from '../option-values.ts';
import { type Text, table } from '../output.ts';
import { timerOwner } from '../reach-core.ts';

function describeFacts(facts: object): Text {
  return table(Object.entries(facts).map(([name, value]) => [name, String(value ?? '-')]));
}

function agentKinds(text: string): string[] {
  const kinds = text === 'none' ? [] : text.split(',').map((kind) => kind.trim());
  if (kinds.every((kind) => AGENT_KINDS.some((known) => known === kind))) return kinds;
  throw new InvalidArgumentError(`The kinds are ${AGENT_KINDS.join(', ')}.`);
}

export function addSettingsCommands(program: Command, run: Invocation): void {
  program
    .command('settings')
    .description('show the app’s settings, changing those that are given')
    .addOption(new Option('--language <language>').choices(['system', 'en', 'zh']))
    .addOption(new Option('--grouping <order>', 'of the list').choices(['recency', 'project']))
    .option('--capture-shortcut <keys>', 'such as Alt+Shift+R; empty for none')
    .option('--zone-if-unknown <zone>', 'for a system that does not say its zone')
    .option('--instructions <text>', 'standing instructions for the model; empty for none')
    .option('--usual-hour <time>', 'when a day with no hour rings', clockTime)
    .option('--quiet-hours <from-until>', 'such as 22:00-07:00, or "none": nothing nags in them', orNone(hours))
    .option(
      '--quiet-agents <kinds>',
      `those to leave out of Needs you, with commas, or "none": ${AGENT_KINDS.join(', ')}`,
      agentKinds,
    )
    .option('--needs-on-phone', 'also tell the phone when an agent needs you')
    .option('--no-needs-on-phone')
    .option('--ntfy-for-synced', 'let ntfy ring for synced lists too')
    .option('--no-ntfy-for-synced')
    .option('--spell-check', 'outside macOS, this downloads a dictionary')
    .option('--no-spell-check')
    .action(
      async ({
        quietHours,
        ...others
      }: Omit<ArgsOf<'settings.set'>, 'quietHours'> & { quietHours?: ActiveHours | 'none' }) => {
        const change = { ...others, ...(quietHours && { quietHours: orNull(quietHours) }) };
        const changing = Object.keys(change).length > 0;
        const { toldAboutBackground: _, ...settings } = changing
          ? await run.call('settings.set', change)
          : (await run.call('settings.get', {})).settings;
        const quiet = settings.quietHours && `${settings.quietHours.from}-${settings.quietHours.until}`;
        run.print(settings, () => describeFacts({ ...settings, quietHours: quiet }));
      },
    );
  program
    .command('status')
    .description('show the version, the data folder, and what is firing its reminders')
    .action(async () => {
      const firedBy = await timerOwner(run.dataDir);
      run.print({ version, node: process.versions.node, dataDir: run.dataDir, firedBy }, (status) =>
        describeFacts({ ...status, firedBy: firedBy ?? 'nothing: start the app or "dogear serve"' }),
      );
    });
}
