import { homedir } from 'node:os';
import {
  type CallToolResult,
  Client,
  ProtocolError,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type VersionNegotiationMode,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { parseArgsStringToArgv } from 'string-argv';
import { version } from '../../../../../../package.json' with { type: 'json' };
import { isHttp } from '../../../../../../shared/agent/models.ts';
import { DogearError, WordedError } from '../../../../../../shared/errors.ts';
import { MINUTE, SECOND } from '../../../../../../shared/instants.ts';
import { inEnglish, verbatim, worded } from '../../../../../../shared/locales/wording.ts';
import type { ToolDefinition } from '../../../../../../shared/session/events.ts';
import type { Host } from '../../../../base/host.ts';
import { causeOf } from '../../start-failure.ts';
import type { ToolOutput } from '../tool.ts';

const START_PATIENCE = 30 * SECOND;
const CALL_PATIENCE = 5 * MINUTE;

const KEPT_OF_STDERR = 16_000;

export interface ToolServerLink {
  /** Asks the server again only if it has said that they have changed. */
  tools(): Promise<ToolDefinition[]>;
  /** `session-expired` means that the call did not run, and needs a new link. A rejection leaves its outcome unknown. */
  call(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<ToolOutput | 'session-expired'>;
  close(): Promise<void>;
}

interface Options {
  host: Host;
  signal: AbortSignal;
  onClose(): void;
}

/** One `NAME=value` or `Name: value` a line. */
function namedValues(lines: string): Record<string, string> {
  const pairs = lines.split(/\r?\n/).flatMap((line, index) => {
    if (line.trim() === '') return [];
    const [, name, value] = /^\s*([\w-]+)\s*[=:]\s*(.*?)\s*$/.exec(line) ?? [];
    if (!name) throw new DogearError('api/invalid-arguments', worded('models.lineShouldName', { n: index + 1 }));
    return [[name, value]];
  });
  return Object.fromEntries(pairs);
}

function outputOf({ content = [], structuredContent, isError }: CallToolResult): ToolOutput {
  const texts = content.map((block) => {
    if (block.type === 'text') return block.text;
    if (block.type === 'resource_link') return block.uri;
    return block.type === 'resource' && 'text' in block.resource
      ? block.resource.text
      : `[${block.type} content, left out]`;
  });
  return { text: texts.join('\n') || JSON.stringify(structuredContent) || '', isError: isError === true };
}

/** A refusal is an answer: the server is well, and the model can try something else. */
function answerIn(error: unknown, command: string, secrets: string[]): ToolOutput | 'session-expired' {
  if (error instanceof SdkHttpError && error.status === 404) return 'session-expired';
  const refused = error instanceof ProtocolError || (error instanceof SdkHttpError && error.status < 500);
  if (!refused) throw error;
  return {
    text: `The server refused the call: ${inEnglish(causeOf(error, command, '', secrets))}`,
    isError: true,
  };
}

async function connectIn(
  mode: VersionNegotiationMode,
  target: string,
  values: Record<string, string>,
  { host, signal, onClose }: Options,
): Promise<ToolServerLink> {
  const [command = '', ...args] = parseArgsStringToArgv(target);
  const secrets = Object.values(values);
  const transport = isHttp(target)
    ? new StreamableHTTPClientTransport(new URL(target), { fetch: host.fetch, requestInit: { headers: values } })
    : new StdioClientTransport({
        command,
        args,
        env: { PATH: (await host.commandEnv()).PATH ?? '', ...values },
        cwd: homedir(),
        stderr: 'pipe',
      });
  let stderr = '';
  if (transport instanceof StdioClientTransport) {
    transport.stderr?.on('data', (data: Buffer) => {
      stderr = (stderr + data.toString()).slice(-KEPT_OF_STDERR);
    });
  }

  let listed: Promise<ToolDefinition[]> | undefined;
  const forgetList = (): void => {
    listed = undefined;
  };
  const client = new Client(
    { name: 'Dogear', version },
    {
      versionNegotiation: { mode },
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: forgetList } },
    },
  );
  const patience = { timeout: START_PATIENCE, signal };
  const list = async (): Promise<ToolDefinition[]> => {
    const { tools } = await client.listTools(undefined, { ...patience, cacheMode: 'refresh' });
    return tools.map(({ name, description = '', inputSchema }) => ({ name, description, parameters: inputSchema }));
  };
  const link: ToolServerLink = {
    tools: () => (listed ??= list()),
    call: (name, input, stop) =>
      client
        .callTool({ name, arguments: input }, { signal: stop, timeout: CALL_PATIENCE })
        .then(outputOf, (error: unknown) => answerIn(error, command, secrets)),
    close: () => client.close(),
  };
  try {
    signal.throwIfAborted();
    await client.connect(transport, patience);
    await link.tools();
    client.onclose = onClose;
    return link;
  } catch (error) {
    await transport.close().catch(() => {});
    throw new WordedError(verbatim(causeOf(error, command, stderr, secrets)), { cause: error });
  }
}

/**
 * The 2025 handshake comes first, since asking for the version starts a command twice.
 * A server that speaks only 2026-07-28 or later refuses that handshake, and is then asked.
 */
export async function connectToolServer(target: string, secrets: string, options: Options): Promise<ToolServerLink> {
  const values = namedValues(secrets);
  try {
    return await connectIn('legacy', target, values, options);
  } catch (error) {
    const { cause } = error as Error;
    const refused = cause instanceof ProtocolError || (cause instanceof SdkHttpError && cause.status === 400);
    if (!refused) throw error;
    return connectIn('auto', target, values, options);
  }
}
