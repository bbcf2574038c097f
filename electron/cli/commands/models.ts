import { Argument, type Command } from 'commander';
import {
  type Connection,
  PRESET_NAMES,
  PRESETS,
  type PresetName,
  type ToolServer,
} from '../../../shared/agent/models.ts';
import { CommandError } from '../command-error.ts';
import { type Invocation, wholeNumber } from '../invocation.ts';
import { type Text, table } from '../output.ts';

interface NewConnection {
  url?: string;
  context?: number;
  keyStdin?: true;
}

async function readInput(): Promise<string> {
  return (await process.stdin.setEncoding('utf8').toArray()).join('');
}

function describeConnections(connections: Connection[]): Text {
  const rows = connections.map(({ id, url, model }, index) => [id, index === 0 ? 'usual' : '-', url, model]);
  return table(rows, { head: ['ID', 'USE', 'ADDRESS', 'MODEL'], empty: 'No model is connected.' });
}

function describeServers(servers: ToolServer[]): Text {
  return table(
    servers.map(({ id, name, target, unconfirmed }) => [id, unconfirmed ? `${name} (to confirm)` : name, target]),
    { head: ['ID', 'NAME', 'TARGET'], empty: 'No MCP server has been added.' },
  );
}

async function findConnection(run: Invocation, name: string): Promise<Connection> {
  const connections = await run.call('models.list', {});
  const connection = connections.find(({ id }) => id === name) ?? connections.find(({ model }) => model === name);
  if (!connection)
    throw new CommandError('model/none', `No connection has the id or model "${name}". See "dogear model list".`);
  return connection;
}

function addModelCommands(program: Command, run: Invocation): void {
  const model = program
    .command('model')
    .description('list and connect models; changing them needs the app running, which keeps the keys');
  const printList = async (): Promise<void> => run.print(await run.call('models.list', {}), describeConnections);
  const onOne = (name: string, description: string, act: (connection: Connection) => Promise<unknown>): Command =>
    model
      .command(name)
      .description(description)
      .argument('<connection>', 'its id or its model')
      .action(async (named: string) => void (await act(await findConnection(run, named))));

  model.command('list').description('list the connections').action(printList);
  model
    .command('add')
    .description('connect a model')
    .addArgument(new Argument('<service>').choices(PRESET_NAMES))
    .argument('<model>')
    .option('--url <address>', 'by default the service’s own')
    .option('--context <tokens>', 'the context that the server runs it with', wholeNumber)
    .option('--key-stdin', 'read the API key from standard input')
    .action(
      async (preset: PresetName, name: string, { url = PRESETS[preset].url, context, keyStdin }: NewConnection) => {
        const key = keyStdin && (await readInput());
        run.print(
          await run.call('models.save', { preset, url, key, model: name, contextWindow: context }),
          ({ id }) => id,
        );
      },
    );
  onOne('test', 'send one short request', async ({ id, preset, url, model: name }) => {
    await run.call('models.test', { id, preset, url, model: name });
    run.print({ id, model: name }, () => `${name} answered.`);
  });
  onOne('remove', 'forget a connection and its key', ({ id }) => run.call('models.remove', { id }).then(printList));
  model
    .command('use')
    .description('make a connection the usual one, or one session’s')
    .argument('<connection>', 'its id or its model')
    .option('--session <session>', 'only for this session')
    .option('--model <model>', 'with --session: another model of that connection')
    .action(async (named: string, options: { session?: string; model?: string }) => {
      const { id, model: usual } = await findConnection(run, named);
      if (options.session === undefined) return run.call('models.makeUsual', { id }).then(printList);
      const choice = { connectionId: id, model: options.model ?? usual };
      run.print(
        await run.call('session.setModel', { sessionId: await run.session(options.session), choice }),
        () => `That session now uses ${choice.model}.`,
      );
    });
}

function addToolCommands(program: Command, run: Invocation): void {
  const tools = program.command('tools').description('list and add the MCP servers whose tools the model may use');
  const printList = async (): Promise<void> => run.print(await run.call('tools.list', {}), describeServers);
  const idOf = async (named: string): Promise<string> =>
    (await run.call('tools.list', {})).find(({ name }) => name === named)?.id ?? named;

  tools
    .command('list')
    .description('list the servers, or one server’s tools')
    .argument('[server]', 'its id or name')
    .action(async (named?: string) => {
      if (named === undefined) return printList();
      run.print(await run.call('tools.offered', { id: await idOf(named) }), (offered) =>
        table(
          offered.map(({ name, description }) => [name, description]),
          { empty: 'It offers no tools.' },
        ),
      );
    });
  tools
    .command('add')
    .description('connect a server, and keep it if it answers')
    .argument('<name>')
    .argument('<target>', 'a command line or an address')
    .option('--secrets-stdin', 'read its environment or headers from standard input, one on each line')
    .action(async (name: string, target: string, { secretsStdin }: { secretsStdin?: true }) => {
      run.print(
        await run.call('tools.add', { name, target, secrets: secretsStdin && (await readInput()) }),
        ({ id }) => id,
      );
    });
  tools
    .command('confirm')
    .description('let a command that came with a restored backup be started; "tools list" shows it')
    .argument('<server>', 'its id or name')
    .action(async (named: string) => run.call('tools.confirm', { id: await idOf(named) }).then(printList));
  tools
    .command('ask-again')
    .description('stop always allowing a tool')
    .argument('<server>', 'its id or name')
    .argument('<tool>')
    .action(async (named: string, tool: string) =>
      run.call('tools.askAgain', { id: await idOf(named), tool }).then(printList),
    );
  tools
    .command('remove')
    .description('forget a server')
    .argument('<server>', 'its id or name')
    .action(async (named: string) => run.call('tools.remove', { id: await idOf(named) }).then(printList));
}

export function addModelAndToolCommands(program: Command, run: Invocation): void {
  addModelCommands(program, run);
  addToolCommands(program, run);
}
