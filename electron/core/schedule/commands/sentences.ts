// New reminders from typed lines: one, or many that were pasted.

import { setImmediate as letOthersRun } from 'node:timers/promises';
import { requireTitle } from '../../../../shared/api/arguments.ts';
import type { ArgsOf, ResultOf } from '../../../../shared/api/calls.ts';
import { invalidArgument } from '../../../../shared/api/refusal.ts';
import { DogearError, wordsOf } from '../../../../shared/errors.ts';
import { LONGEST_REMINDER_TEXT, LONGEST_REMINDER_TITLE, MOST_LINES } from '../../../../shared/limits.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { formatDay } from '../../../../shared/schedule/calendar/wall-time.ts';
import { dayAt } from '../../../../shared/schedule/day-rules.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import { timingOn } from '../../../../shared/schedule/sentence/chosen-day.ts';
import { fitTitle, itemsIn, listNamedIn } from '../../../../shared/schedule/sentence/items.ts';
import type { Sentence } from '../../../../shared/schedule/sentence/read-sentence.ts';
import { excerpt } from '../../../../shared/text.ts';
import { FEW } from '../../base/pausing.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { OverBudget, type Reader } from '../time-reader.ts';
import { aboutMessage, inOneSlot, prepareAdding } from './adding.ts';
import { fixedZone, parseContextFor } from './drafting.ts';

type Line = ArgsOf<'capture.add'>;
type Adding = (transaction: Transaction) => Reminder;

function listIn({ sessions }: ScheduleContext, text: string): ReturnType<typeof listNamedIn> {
  return text.includes('#') ? listNamedIn(text, sessions.lists()) : undefined;
}

function prepareLine(
  context: ScheduleContext,
  reader: Reader,
  line: Line,
  about: Partial<Reminder> | undefined,
  isPlain = false,
): Adding {
  const { text: typed, locale, zone, someday, notTime, day, ask, by } = line;
  const list = listIn(context, typed);
  const reading = parseContextFor(context, fixedZone(zone), { locale });
  const sentence: Sentence = isPlain
    ? { ...fitTitle(typed), when: 'someday', marks: [] }
    : reader.read('wholeSentence', typed, reading, { someday, notTime, listName: list?.span }).value;
  const { title, text, nag, warn, deadline } = sentence;
  const listId = isPlain ? undefined : list?.id;
  const request = {
    sessionId: listId ?? line.sessionId,
    title: requireTitle(line.title ?? title, LONGEST_REMINDER_TITLE),
    ...timingOn(sentence, day, formatDay(dayAt(reading.now, context.zones.device().name))),
    ...{ text, nag, warn, deadline, locale, zone, ask, by },
    asSpoken: true,
  };
  return prepareAdding(context, reader, request, listId === undefined ? about : undefined);
}

export function addSentence(context: ScheduleContext, line: Line): Promise<Reminder> {
  return inOneSlot(context, async (transact, reader) =>
    transact(prepareLine(context, reader, line, await aboutMessage(context, line))),
  );
}

/** Every line is read before any is stored. */
export async function addLines(
  context: ScheduleContext,
  { text, keepsUnclear, ...common }: ArgsOf<'capture.addLines'>,
): Promise<ResultOf<'capture.addLines'>> {
  const items = itemsIn(text);
  if (items.length === 0) throw invalidArgument(worded('reminders.noLines'));
  if (items.length > MOST_LINES)
    throw invalidArgument(worded('reminders.tooManyLines', { n: MOST_LINES.toLocaleString('en') }));
  const about = await aboutMessage(context, common);
  const addings: Adding[] = [];
  const unclear: string[] = [];
  for (const [index, item] of items.entries()) {
    if (index % FEW === FEW - 1) await letOthersRun();
    const line = { ...common, text: item.text, someday: true };
    const refusal = (error: unknown): DogearError =>
      new DogearError(
        error instanceof DogearError ? error.code : 'schedule/invalid-rule',
        worded('reminders.inLine', { line: item.line, text: excerpt(item.text, 60), cause: wordsOf(error) }),
      );
    if (item.text.length > LONGEST_REMINDER_TEXT)
      throw refusal(
        invalidArgument(worded('sessions.tooLong.text', { n: LONGEST_REMINDER_TEXT.toLocaleString('en') })),
      );
    const adding = await context.timeReader.run(async (loadReader) => {
      const reader = await loadReader();
      try {
        return prepareLine(context, reader, line, about);
      } catch (error) {
        if (error instanceof OverBudget) throw error;
        if (!keepsUnclear) throw refusal(error);
        unclear.push(item.text);
        return prepareLine(context, reader, line, about, true);
      }
    });
    addings.push(adding);
  }
  return { added: await context.queue.forEach(addings, (transaction, store) => store(transaction)), unclear };
}

export function splitSentence(
  context: ScheduleContext,
  { text, locale, notTime }: ArgsOf<'capture.split'>,
): Promise<ResultOf<'capture.split'>> {
  return context.timeReader.run(async (loadReader) => {
    const list = listIn(context, text);
    const reading = parseContextFor(context, null, { locale });
    const { value } = (await loadReader()).read('sentence', text, reading, { notTime, listName: list?.span });
    return { ...value, ...(list && { sessionId: list.id }) };
  });
}
