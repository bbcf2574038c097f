// The one way in which a view asks the core for something. What notices keep current is in the stores instead.

import { keepPreviousData, QueryCache, QueryClient, type UseQueryOptions, useQuery } from '@tanstack/react-query';
import type { ArgsOf, PageCall, ResultOf } from '../shared/api/calls.ts';
import { type InTurn, oneAtATime } from '../shared/one-at-a-time.ts';
import { call } from './api.ts';
import { reportError } from './stores/toasts.ts';

export const queries = new QueryClient({
  queryCache: new QueryCache({ onError: (error, { meta }) => meta?.isQuiet || reportError(error) }),
  // The core is on this computer, and nothing is kept that is not on screen.
  defaultOptions: { queries: { networkMode: 'always', retry: false, gcTime: 0, refetchOnWindowFocus: false } },
});

export interface Asking<Answer> extends Pick<UseQueryOptions<Answer>, 'enabled' | 'refetchInterval'> {
  /** A failure shows no message. */
  isQuiet?: boolean;
  /** For a question that changes with each key: the last answer stays, and those that were overtaken are never asked. */
  keepsLast?: boolean;
}

interface Asked<Answer> {
  answer: Answer | undefined;
  /** The answer is still that to an earlier question. */
  isBehind: boolean;
}

const turnsOf = new Map<string, InTurn>();

/** The first part of `key` names the question, for `askAgain`. */
export function useAnswer<Answer>(
  key: readonly [string, ...unknown[]],
  ask: (signal: AbortSignal) => Promise<Answer>,
  { isQuiet, keepsLast, ...options }: Asking<Answer> = {},
): Asked<Answer> {
  const askInTurn = (signal: AbortSignal): Promise<Answer> => {
    const inTurn = turnsOf.get(key[0]) ?? oneAtATime();
    turnsOf.set(key[0], inTurn);
    return inTurn(() => {
      signal.throwIfAborted();
      return ask(signal);
    });
  };
  const { data, isPlaceholderData } = useQuery<Answer>(
    {
      ...options,
      queryKey: key,
      queryFn: ({ signal }) => (keepsLast ? askInTurn(signal) : ask(signal)),
      meta: { isQuiet },
      refetchIntervalInBackground: true,
      ...(keepsLast && { placeholderData: keepPreviousData }),
    },
    queries,
  );
  return { answer: data, isBehind: isPlaceholderData };
}

/** Undefined until the core has answered. */
export function useCall<Name extends PageCall>(
  name: Name,
  args: ArgsOf<Name>,
  options?: Asking<ResultOf<Name>>,
): ResultOf<Name> | undefined {
  return useAnswer([name, args], () => call(name, args), options).answer;
}

/** Has the views on screen ask again. `args` narrows that to the questions that have them. */
export async function askAgain(name: string, args?: object): Promise<void> {
  const filter = { queryKey: args ? [name, args] : [name] };
  // An answer that is on its way may have been worked out before the change.
  await queries.cancelQueries(filter);
  await queries.invalidateQueries(filter);
}
