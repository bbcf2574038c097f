import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Caller } from '../../../shared/api/rpc.ts';
import { toFailure } from '../../../shared/errors.ts';
import { withoutWording } from '../../../shared/locales/wording.ts';
import { maskSecretsIn } from '../../core/base/secrets.ts';
import type { Reach } from './reach.ts';

export interface ToolContext {
  server: McpServer;
  call: Caller;
  reach: Reach;
  dataDir: string;
  locale: string;
}

interface Definition<Shape> {
  description: string;
  takes: Shape;
  effect: 'reads' | 'adds' | 'changes';
}

export const session = z.string().min(1).describe('A session’s id or exact title');
export const limit = z.int().min(1).max(1000).default(50);

function result(value: object, isError: boolean): CallToolResult {
  const text = JSON.stringify(maskSecretsIn(value), withoutWording);
  return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text), isError };
}

/** A failure is a result too, with its code and details, so that the agent can act on it. */
export function addTool<Shape extends z.ZodRawShape>(
  { server }: ToolContext,
  name: string,
  { description, takes, effect }: Definition<Shape>,
  run: (args: z.output<z.ZodObject<Shape>>, meta: unknown) => Promise<object>,
): void {
  const annotations = { readOnlyHint: effect === 'reads', destructiveHint: effect === 'changes', openWorldHint: false };
  const inputSchema: z.ZodObject = z.strictObject(takes);
  server.registerTool(name, { description, inputSchema, annotations }, (args, { mcpReq }) =>
    run(args as z.output<z.ZodObject<Shape>>, mcpReq._meta).then(
      (value) => result(value, false),
      (error: unknown) => result({ error: toFailure(error) }, true),
    ),
  );
}
