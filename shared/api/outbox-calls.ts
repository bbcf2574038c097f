import { z } from 'zod';
import { CHANNELS, type OutboxMessage } from '../outbox.ts';
import { takes } from './call.ts';

const channel = z.enum(CHANNELS);
const ids = z.array(z.int());

export const outboxCalls = {
  /** Oldest first. */
  'outbox.list': takes({ channel }).gives<OutboxMessage[]>(),
  /** The channel has taken these. With no receipt, they cannot be withdrawn. */
  'outbox.sent': takes({ ids, receipt: z.string().max(1000).nullable() }).gives<null>(),
  /** For those that were withdrawn, dismissed, or never needed. */
  'outbox.forget': takes({ ids }).gives<null>(),
};
