// Typed times are read on the writer's thread, within a budget. The RRULE library finds dates one at a time, so counting
// thousands takes seconds, and so does finding that a rule has none. Such words are read again in another thread.

import { fromReply, type Reply, toReply } from '../../../shared/api/rpc.ts';
import { oneAtATime } from '../../../shared/one-at-a-time.ts';
import { withinBudget } from '../../../shared/schedule/calendar/budget.ts';
import { resultOf, runInThread } from '../base/threads.ts';
import { UnderWay } from '../base/under-way.ts';
import type { Readings } from './readings.ts';
import { readTimesTask } from './tasks.ts';

type Kind = keyof Readings;
/** `now` is the instant at which the words were read. */
type Answer<Of extends Kind> = { value: ReturnType<Readings[Of]>; now: number };

export interface Reader extends Pick<typeof import('./readings.ts'), 'parseSeconds' | 'requireTimeAhead'> {
  read<Of extends Kind>(kind: Of, ...args: Parameters<Readings[Of]>): Answer<Of>;
}

/** Ends a try at some work, which is made again once the words have been read. */
export class OverBudget extends Error {}

const inTurn = oneAtATime();

/** One at a time, so that many calls at once share one thread. */
export function readApart<Of extends Kind>(
  kind: Of,
  ...args: Parameters<Readings[Of]>
): Promise<ReturnType<Readings[Of]>> {
  return inTurn(() => resultOf(runInThread(readTimesTask, { kind, args }))) as Promise<ReturnType<Readings[Of]>>;
}

export class TimeReader {
  readonly #underWay = new UnderWay();

  /** `work` may be tried more than once, and must change nothing before it has read its words. */
  run<Result>(work: (loadReader: () => Promise<Reader>) => Promise<Result>): Promise<Result> {
    return this.#underWay.add(this.#tryUntilRead(work));
  }

  /** Resolves when all the work that has been asked for has ended. */
  finished(): Promise<void> {
    return this.#underWay.ended();
  }

  async #tryUntilRead<Result>(work: (loadReader: () => Promise<Reader>) => Promise<Result>): Promise<Result> {
    const readElsewhere = new Map<string, { reply: Reply; now: number }>();
    let reading: Promise<unknown> | undefined;

    // Loaded on first use: the phrase reader would slow every start.
    const loadReader = async (): Promise<Reader> => {
      const { readNow, parseSeconds, requireTimeAhead } = await import('./readings.ts');
      const read = <Of extends Kind>(kind: Of, ...args: Parameters<Readings[Of]>): Answer<Of> => {
        const { now } = args[1];
        const key = JSON.stringify([kind, args], (name, value) => (name === 'now' ? undefined : value));
        const known = readElsewhere.get(key);
        if (known) return { value: fromReply(known.reply), now: known.now } as Answer<Of>;
        // One try has one budget, however many readings it needs.
        const quick = readElsewhere.size === 0 && withinBudget(() => readNow(kind, args));
        if (quick) return { value: quick.result, now } as Answer<Of>;
        reading = toReply(() => readApart(kind, ...args)).then((reply) => readElsewhere.set(key, { reply, now }));
        throw new OverBudget();
      };
      return { read, parseSeconds, requireTimeAhead };
    };

    for (;;) {
      try {
        return await work(loadReader);
      } catch (error) {
        if (!(error instanceof OverBudget)) throw error;
        await reading;
      }
    }
  }
}
