// For a line with no form around it: the quick box and the palette.
import { useCallback, useState } from 'react';
import type { Reminder, RulePreview } from '../../../shared/schedule/reminder.ts';
import { call } from '../../api.ts';
import { explain, reading } from '../../i18n.ts';
import { usePreview } from '../reminders/use-preview.ts';
import { type Draft, draftOf, requireSettled } from './draft.ts';

export interface ReadSentence extends Partial<Pick<Draft, 'title' | 'doubt' | 'words'>> {
  marked: string[];
  /** A string says why there is none. Null while the line is empty. */
  preview: RulePreview | string | null;
  notTime: string[];
  setNotTime(words: string[]): void;
  /** These two read the line afresh. */
  hasTime(): Promise<boolean>;
  add(sessionId?: string): Promise<Reminder>;
}

export function useSentence(line: string): ReadSentence {
  const [notTime, setNotTime] = useState<string[]>([]);
  const read = useCallback(
    async (text: string) => {
      const draft = await draftOf(text, { notTime });
      return { ...draft, preview: await call('reminder.preview', { ...draft.timing, ...reading }).catch(explain) };
    },
    [notTime],
  );
  const answer = usePreview(line, read);
  const add = async (sessionId?: string): Promise<Reminder> => {
    const { title, words, extras } = requireSettled(await draftOf(line, { notTime }));
    return call('reminder.add', { sessionId, title, when: words || 'someday', ...extras, ...reading });
  };
  const found = answer === null || typeof answer === 'string' ? { marked: [], preview: answer } : answer;
  const hasTime = async (): Promise<boolean> => (await draftOf(line, { notTime })).words !== '';
  return { ...found, notTime, setNotTime, hasTime, add };
}
