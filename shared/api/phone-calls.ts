import { z } from 'zod';
import { worded } from '../locales/wording.ts';
import type { PhoneStatus } from '../phone.ts';
import { locale } from './arguments.ts';
import { takes } from './call.ts';
import { refusal } from './refusal.ts';

const token = z
  .string()
  .trim()
  .regex(/^[!-~]{1,1000}$/, refusal(worded('phone.badToken')));

export const phoneCalls = {
  /** With `fresh`, it first gives the server a few seconds to catch up. */
  'phone.status': takes({ fresh: z.boolean().optional() }, { page: true, long: true }).gives<PhoneStatus>(),
  /** `address` is a topic's, or a server's, on which a topic is then made. It sends a test. */
  'phone.connect': takes(
    { address: z.string().trim().max(500), token: token.optional(), locale: locale.optional() },
    { page: true, long: true },
  ).gives<PhoneStatus>(),
  'phone.test': takes({}, { page: true, long: true }).gives<null>(),
  'phone.set': takes({ details: z.boolean() }, { page: true }).gives<PhoneStatus>(),
  'phone.off': takes({}, { page: true }).gives<PhoneStatus>(),
  /** Goes back to the topic that was turned off. Works until Dogear closes. */
  'phone.undoOff': takes({}, { page: true }).gives<PhoneStatus>(),
};
