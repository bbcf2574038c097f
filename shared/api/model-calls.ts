import { z } from 'zod';
import {
  type Connection,
  type ListedModel,
  type ModelChoice,
  PRESET_NAMES,
  SMALLEST_CONTEXT,
  type ToolServer,
} from '../agent/models.ts';
import { worded } from '../locales/wording.ts';
import { id, title } from './arguments.ts';
import { takes } from './call.ts';
import { refusal } from './refusal.ts';

const modelName = z
  .string()
  .trim()
  .min(1, refusal(worded('models.chooseModel')))
  .max(300);
const contextWindow = z
  .int()
  .min(SMALLEST_CONTEXT, refusal(worded('models.contextMustTokens', { n: SMALLEST_CONTEXT })));

/** With an `id` and no `key`, the stored key is used, provided that the server is the same. An empty `key` is none. */
const server = {
  id: id.optional(),
  preset: z.enum(PRESET_NAMES),
  url: z
    .url({ protocol: /^https?$/, ...refusal(worded('models.addressMustStart')) })
    .max(2000)
    .refine((url) => !URL.parse(url)?.password, refusal(worded('models.putKeyOwn'))),
  key: z
    .string()
    .trim()
    .max(4000)
    .regex(/^[ -~]*$/, refusal(worded('models.keyCharacterNo')))
    .optional(),
};

export const newToolServer = {
  name: title(40),
  target: z
    .string()
    .trim()
    .min(1, refusal(worded('models.giveCommandAddress')))
    .max(4000),
  /** `NAME=value` lines for a command; `Name: value` lines for an address. */
  secrets: z.string().max(20_000).optional(),
  /** Chosen by the caller, for `tools.cancelAdd`. */
  attemptId: z.uuid().optional(),
};

export const modelCalls = {
  'session.model': takes({ sessionId: id }, { page: true }).gives<ModelChoice | null>(),
  'session.setModel': takes(
    {
      sessionId: id,
      choice: z.strictObject({ connectionId: id, model: modelName }).nullable(),
    },
    { page: true },
  ).gives<ModelChoice | null>(),
  /** The first is the usual one. */
  'models.list': takes({}, { page: true }).gives<Connection[]>(),
  'models.offered': takes(server, { page: true }).gives<ListedModel[]>(),
  /** Sends one short request. */
  'models.test': takes({ ...server, model: modelName }, { page: true }).gives<null>(),
  'models.save': takes(
    {
      ...server,
      model: modelName,
      models: z
        .array(z.strictObject({ id: modelName, contextWindow: z.int().optional() }))
        .max(5000)
        .optional(),
      contextWindow: contextWindow.nullable().optional(),
    },
    { page: true },
  ).gives<Connection>(),
  'models.makeUsual': takes({ id }, { page: true }).gives<null>(),
  /** Asks every connected server which models it has now. */
  'models.refresh': takes({}, { page: true }).gives<Connection[]>(),
  'models.remove': takes({ id }, { page: true }).gives<null>(),
  /** Works until Dogear closes, as does `tools.undoRemove`. */
  'models.undoRemove': takes({ id }, { page: true }).gives<null>(),
  'tools.list': takes({}, { page: true }).gives<ToolServer[]>(),
  /** Connects first, and keeps the server only if it answers. */
  'tools.add': takes(newToolServer).gives<ToolServer>(),
  /** Lets a command that came with a restored backup be started. */
  'tools.confirm': takes({ id }).gives<null>(),
  'tools.offered': takes({ id }, { page: true }).gives<{ name: string; description: string }[]>(),
  'tools.askAgain': takes({ id, tool: z.string().max(300) }, { page: true }).gives<null>(),
  'tools.cancelAdd': takes({ attemptId: z.uuid() }, { page: true }).gives<null>(),
  'tools.remove': takes({ id }, { page: true }).gives<null>(),
  'tools.undoRemove': takes({ id }, { page: true }).gives<null>(),
};
