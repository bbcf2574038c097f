import { homedir } from 'node:os';
import { type CallToolResult, Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { parseArgsStringToArgv } from 'string-argv';
import { version } from '../../../../package.json' with { type: 'json' };
import { isHttp } from '../../../../shared/agent/models.ts';
import { DogearError, messageOf } from '../../../../shared/errors.ts';
import { MINUTE, SECOND } from '../../../../shared/instants.ts';
import type { ToolDefinition } from '../../../../shared/session/events.ts';
import { excerpt } from '../../../../shared/text.ts';
import type { ToolOutput } from '../tool.ts';

const START_PATIENCE = 30 * SECOND;
const CALL_PATIENCE = 5 * MINUTE;

export interface ToolServerLink {
  tools: ToolDefinition[];
  call(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<ToolOutput>;
  close(): Promise<void>;
}

/** One `NAME=value` or `Name: value` a line. */
function namedValues(lines: string): Record<string, string> {
  const pairs = lines.split(/\r?\n/).flatMap((line, index) => {
    if (line.trim() === '') return [];
    const [, name, value] = /^\s*([\w-]+)\s*[=:]\s*(.*?)\s*$/.exec(line) ?? [];
    if (!name)
      throw new DogearError('api/invalid-arguments', `Line ${index + 1} should be a name, then = or :, then a value.`);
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

export async function connectToolServer(
  target: string,
  secrets: string,
  surroundings: { fetch: typeof fetch; signal: AbortSignal; onClose(): void },
): Promise<ToolServerLink> {
  const values = namedValues(secrets);
  const [command = '', ...args] = parseArgsStringToArgv(target);
  const transport = isHttp(target)
    ? new StreamableHTTPClientTransport(new URL(target), {
        fetch: surroundings.fetch,
        requestInit: { headers: values },
      })
    : new StdioClientTransport({ command, args, env: values, cwd: homedir(), stderr: 'pipe' });
  let complaint = '';
  if (transport instanceof StdioClientTransport) {
    transport.stderr?.on('data', (data: Buffer) => {
      complaint = (complaint + data.toString()).slice(-300);
    });
  }
  const client = new Client({ name: 'Dogear', version });
  client.onclose = surroundings.onClose;
  try {
    const patience = { timeout: START_PATIENCE, signal: surroundings.signal };
    await client.connect(transport, patience);
    const { tools } = await client.listTools(undefined, patience);
    return {
      tools: tools.map(({ name, description = '', inputSchema }) => ({ name, description, parameters: inputSchema })),
      call: async (name, args, signal) =>
        outputOf(await client.callTool({ name, arguments: args }, { signal, timeout: CALL_PATIENCE })),
      close: () => client.close(),
    };
  } catch (error) {
    await transport.close().catch(() => {});
    const cause = /ENOENT/.test(messageOf(error))
      ? `there is no program named ${command}`
      : `${messageOf(error)} ${complaint}`;
    const hidden = Object.values(values).reduce(
      (text, value) => (value.length >= 8 ? text.replaceAll(value, '…') : text),
      cause,
    );
    throw new Error(excerpt(hidden, 500), { cause: error });
  }
}
