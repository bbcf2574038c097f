// A line that becomes a reminder: in a list, the quick box and the palette.

import { useState } from 'react';
import type { Reminder, RulePreview } from '../../../shared/schedule/reminder.ts';
import { timingOn } from '../../../shared/schedule/sentence/chosen-day.ts';
import type { Sentence } from '../../../shared/schedule/sentence/read-sentence.ts';
import { call } from '../../api.ts';
import { explain, reading } from '../../i18n.ts';
import { useSettings } from '../../stores/settings.ts';
import { dateIn } from '../../ui/time-words.ts';
import { type Offer, offersOf } from '../reminders/offers.ts';
import { usePreview } from '../reminders/use-preview.ts';

const MOST_GIVEN_BACK = 15;

/** Where a line goes, and on which day, unless its words say otherwise. */
export interface Destination {
  sessionId?: string | undefined;
  day?: string | undefined;
}

export interface ReadSentence extends Partial<Pick<Sentence, 'title' | 'doubt' | 'when' | 'deadline'>> {
  /** The list that it names. */
  sessionId?: string;
  /** The words that are not part of the title. */
  marked: string[];
  /** A string says why there is none. Null while the line is empty. */
  preview: RulePreview | string | null;
  /** What it may mean, if there is a doubt. */
  offers: Offer[];
  /** Keeps these words in the title. With none, the whole line is read again. */
  giveBack(words?: string): void;
  /** These two read the line afresh. */
  hasTime(): Promise<boolean>;
  add(sessionId?: string, chosen?: Offer): Promise<Reminder>;
}

export async function splitLine(
  line: string,
  notTime: string[],
): Promise<Sentence & { sessionId?: string; marked: string[] }> {
  const text = line.trim();
  const sentence = await call('capture.split', { text, locale: reading.locale, notTime });
  return { ...sentence, marked: sentence.marks.map((mark) => text.slice(...mark)) };
}

export function useGivenBack(): [string[], ReadSentence['giveBack']] {
  const [notTime, setNotTime] = useState<string[]>([]);
  return [notTime, (words) => setNotTime(words === undefined ? [] : [...notTime, words].slice(-MOST_GIVEN_BACK))];
}

export function useSentence(line: string, { sessionId, day }: Destination = {}): ReadSentence {
  const [notTime, giveBack] = useGivenBack();
  const answer = usePreview(line, ['sentence', notTime, day], async () => {
    const sentence = await splitLine(line, notTime);
    const today = dateIn(Date.now(), useSettings.getState().zone.name);
    const previewOf = (read: Parameters<typeof timingOn>[0]): Promise<RulePreview> =>
      call('reminder.preview', { ...timingOn(read, day, today), ...reading });
    const offers = await offersOf(sentence.readings, previewOf);
    return { ...sentence, line, offers, preview: await previewOf(sentence).catch(explain) };
  });
  const found = answer === null || typeof answer === 'string' ? { marked: [], offers: [], preview: answer } : answer;
  // The buttons come a moment after the keys. One that was for an earlier line must not stand for this one.
  const isCurrent = 'line' in found && found.line === line;
  return {
    ...found,
    giveBack,
    hasTime: async () => (await splitLine(line, notTime)).when !== '',
    add: (chosenId, chosen) =>
      call('capture.add', {
        text: isCurrent && chosen ? chosen.line : line,
        title: (isCurrent && chosen?.title) || undefined,
        someday: true,
        notTime,
        day,
        sessionId: chosenId ?? sessionId,
        locale: reading.locale,
      }),
  };
}
