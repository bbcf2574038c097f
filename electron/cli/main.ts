import { Command, CommanderError } from 'commander';
import { version } from '../../package.json' with { type: 'json' };
import { type Failure, toFailure } from '../../shared/errors.ts';
import type { ArchiveRefusal } from '../../shared/workspace.ts';
import { systemCode } from '../core/file-errors.ts';
import { addArchiveCommands, describeActivity } from './commands/archive.ts';
import { addCalendarCommands } from './commands/calendar.ts';
import { addDataCommands } from './commands/data.ts';
import { addImportCommand } from './commands/import.ts';
import { addLogCommands } from './commands/log.ts';
import { addReminderCommands } from './commands/reminder.ts';
import { addSearchCommand } from './commands/search.ts';
import { addServeCommand } from './commands/serve.ts';
import { addSessionCommands } from './commands/session.ts';
import { addWhenCommand } from './commands/when.ts';
import { Invocation } from './invocation.ts';
import { sayJson, warn } from './output.ts';

const EXIT_FAILED = 1;
const EXIT_USAGE = 2;
const EXIT_REFUSED = 3;

const program = new Command('dogear')
  .description('Sessions that come back to you.')
  .version(version)
  .option('--data-dir <folder>', 'where the data is kept; by default DOGEAR_DATA_DIR, or the usual place')
  .option('--json', 'print JSON, for scripts')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: () => {} })
  .exitOverride();
const run = new Invocation(program);
for (const add of [
  addSessionCommands,
  addReminderCommands,
  addWhenCommand,
  addSearchCommand,
  addCalendarCommands,
  addArchiveCommands,
  addImportCommand,
  addDataCommands,
  addLogCommands,
  addServeCommand,
]) {
  add(program, run);
}

function usageFailure({ code, message }: CommanderError): Failure {
  const cause = code === 'commander.help' ? 'Name a command.' : message.replace(/^error: /, '');
  return { code: 'cli/usage', message: `${cause}\nSee "dogear --help".` };
}

function fail(failure: Failure): void {
  const refused = failure.code === 'workspace/session-active';
  if (refused) process.exitCode = EXIT_REFUSED;
  else process.exitCode = failure.code === 'cli/usage' ? EXIT_USAGE : EXIT_FAILED;
  if (run.json) {
    sayJson({ error: failure });
    return;
  }
  warn(failure.message);
  if (refused || failure.code === 'workspace/stop-failed') {
    warn(describeActivity((failure.details as ArchiveRefusal).sessions));
  }
  if (refused) warn('To stop these and archive, run it again with --stop.');
}

// A reader that leaves early, like `head`, is no failure.
process.stdout.on('error', (error) => {
  if (systemCode(error) !== 'EPIPE') throw error;
});

try {
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (!(error instanceof CommanderError)) fail(toFailure(error));
  else if (error.exitCode !== 0) fail(usageFailure(error));
}
