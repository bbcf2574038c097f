// The one contract: every call's name, arguments and result, and the check that stands before its handler.

import type { z } from 'zod';
import { DogearError } from '../errors.ts';
import { type Wording, worded } from '../locales/wording.ts';
import type { Call } from './call.ts';
import type { coreCalls } from './core-calls.ts';
import { invalidArgument } from './refusal.ts';
import type { shellCalls } from './shell-calls.ts';

const NO_MESSAGE_OF_ITS_OWN = 'invalid';

type Calls = typeof coreCalls & typeof shellCalls;
export type CoreCall = keyof typeof coreCalls;
export type ShellCall = keyof typeof shellCalls;
export type CallName = keyof Calls;
export type PageCall = { [Name in CallName]: Calls[Name] extends { page: true } ? Name : never }[CallName];
export type ArgsOf<Name extends CallName> = z.output<Calls[Name]['args']>;
export type ResultOf<Name extends CallName> = Required<Calls[Name]>['result'];

export type Handlers<Names extends CallName> = {
  [Name in Names]: (args: ArgsOf<Name>) => ResultOf<Name> | Promise<ResultOf<Name>>;
};

/** A name that is no call at all is left for `dispatch` to refuse. */
export function requireOpenToPages(calls: Record<string, Call>, name: string): void {
  if (Object.hasOwn(calls, name) && !calls[name]?.page)
    throw new DogearError('api/forbidden', worded('sessions.pageMayNot'));
}

function whyNotValid(call: string, field: string, issue: z.core.$ZodIssue): Wording {
  if (issue.code === 'too_big' && issue.inclusive)
    return worded('sessions.atMost', { call, field, limit: String(issue.maximum) });
  if (issue.code === 'too_small' && issue.inclusive)
    return worded('sessions.atLeast', { call, field, limit: String(issue.minimum) });
  return worded('sessions.notValid', { call, field, code: issue.code });
}

/** Checks a call's name and arguments, then runs its handler. */
export async function dispatch<Names extends CallName>(
  calls: Record<Names, { args: z.ZodType }>,
  handlers: Handlers<Names>,
  name: string,
  args: unknown,
): Promise<unknown> {
  if (!Object.hasOwn(calls, name)) throw new DogearError('api/unknown-call', worded('sessions.noCallNamed', { name }));
  const parsed = calls[name as Names].args.safeParse(args, { error: () => NO_MESSAGE_OF_ITS_OWN });
  if (parsed.success) return handlers[name as Names](parsed.data as never);
  const issue = parsed.error.issues[0] as z.core.$ZodIssue;
  const { message, path } = issue;
  const details = { field: path.join('.') };
  if (message !== NO_MESSAGE_OF_ITS_OWN) throw invalidArgument(message, details);
  const wording = whyNotValid(name, details.field || 'arguments', issue);
  throw new DogearError('api/invalid-arguments', wording, { details });
}
