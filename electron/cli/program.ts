import { Command } from 'commander';
import { version } from '../../package.json' with { type: 'json' };
import type { CommandRunner } from '../core/owner/frames.ts';
import { addAgendaCommands } from './commands/agenda.ts';
import { addAgentCommands } from './commands/agent.ts';
import { addArchiveCommands } from './commands/archive.ts';
import { addCalendarCommands } from './commands/calendar.ts';
import { addCompletionCommands } from './commands/completion.ts';
import { addConnectCommands } from './commands/connect.ts';
import { addDataCommands } from './commands/data.ts';
import { addImportCommand } from './commands/import.ts';
import { addLogCommands } from './commands/log.ts';
import { addModelAndToolCommands } from './commands/models.ts';
import { addNeedsCommand } from './commands/needs.ts';
import { addNoteCommands } from './commands/note.ts';
import { addPhoneCommands, warnIfPhoneIsBehind } from './commands/phone.ts';
import { addReminderCommands } from './commands/reminder.ts';
import { addSearchCommand } from './commands/search.ts';
import { addServeCommands } from './commands/serve.ts';
import { addSessionCommands } from './commands/session.ts';
import { addSettingsCommands } from './commands/settings.ts';
import { addSourceCommands } from './commands/source.ts';
import { addSyncCommands } from './commands/sync.ts';
import { addWhenCommand } from './commands/when.ts';
import { terminal } from './current-terminal.ts';
import { EXAMPLES } from './examples.ts';
import { Invocation, type Owner } from './invocation.ts';

const GROUPS = {
  'Reminders:': [addAgendaCommands, addNeedsCommand, addReminderCommands, addWhenCommand],
  'Sessions:': [addSessionCommands, addNoteCommands, addSearchCommand, addArchiveCommands],
  'Files:': [addImportCommand, addSourceCommands, addDataCommands, addCalendarCommands, addLogCommands],
  'Running and setting up:': [
    addServeCommands,
    addConnectCommands,
    addModelAndToolCommands,
    addAgentCommands,
    addSyncCommands,
    addPhoneCommands,
    addSettingsCommands,
    addCompletionCommands,
  ],
};

const CHANGES_WHAT_RINGS =
  /^(dogear (remind|archive|restore|import)|reminder (?!list|due|history)\w+|session (snooze|wake)|calendar import)$/;

function addExamples(command: Command, path: string): void {
  const examples =
    EXAMPLES[path] ?? command.commands.slice(0, 3).flatMap((below) => EXAMPLES[`${path} ${below.name()}`]?.[0] ?? []);
  command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  dogear ${example}`).join('\n')}`);
  for (const below of command.commands) addExamples(below, `${path} ${below.name()}`.trim());
}

export function buildProgram(runForClient?: CommandRunner, owner?: Owner): { program: Command; run: Invocation } {
  const program = new Command('dogear')
    .description(
      'Sessions that come back to you. Name a session or a reminder by its title, its id, or the start of its id.',
    )
    .version(version)
    .option('--data-dir <folder>', 'where the data is kept; by default DOGEAR_DATA_DIR, or the usual place')
    .option('--json', 'print JSON, for scripts')
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (command) =>
        [command.name(), ...command.registeredArguments.map((argument) => argument.name().toUpperCase())].join(' '),
    })
    .configureOutput({
      outputError: () => {},
      writeOut: (text) => terminal().write('stdout', text),
      writeErr: (text) => terminal().write('stderr', text),
    })
    .exitOverride();
  const run = new Invocation(program, runForClient, owner);
  for (const [heading, adders] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program, run);
  }
  program.hook('postAction', async (_, command) => {
    if (CHANGES_WHAT_RINGS.test(`${command.parent?.name()} ${command.name()}`)) await warnIfPhoneIsBehind(run);
  });
  addExamples(program.helpCommand(true), '');
  return { program, run };
}
