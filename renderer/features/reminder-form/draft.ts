// From the form's line and controls to what the core is asked. The preview and the save share it, so they cannot differ.

import { t } from '../../../shared/locales/window/index.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { isSingle } from '../../../shared/schedule/rule.ts';
import type { PartsChange } from '../../../shared/schedule/rule-parts.ts';
import type { Sentence } from '../../../shared/schedule/sentence/read-sentence.ts';
import { call } from '../../api.ts';
import { locale } from '../../i18n.ts';

/** What was set with the controls, and the line as it was then. */
export interface Picked {
  parts: PartsChange;
  line: string;
  /** What the controls had before those words were typed. */
  before: PartsChange;
  /** The words of the time in that line, if it had been read by then. */
  words: string | undefined;
}

export interface DraftInput {
  /** Words that the user gave back to the title. */
  notTime: string[];
  picked?: Picked;
  editing?: Reminder | undefined;
  /** The day from which the form was opened, and whether that is today. */
  day?: { date: string; isToday: boolean } | undefined;
}

export interface Draft extends Pick<Sentence, 'title' | 'said' | 'doubt'> {
  /** The words that are taken as the time, the nag or the warning. */
  marked: string[];
  extras: Pick<Sentence, 'nag' | 'warn'>;
  words: string;
  /** Those of the controls that still hold. */
  picked: PartsChange;
  timing: { when: string | undefined; before?: PartsChange; parts: PartsChange };
}

/** Words that are typed after a control was set win over it, as far as they go. */
function stillPicked({ when, said }: Sentence, picked: Picked | undefined): PartsChange {
  if (!picked || !when || picked.words === when) return picked?.parts ?? {};
  if (!said) return {};
  return Object.fromEntries(Object.entries(picked.parts).filter(([part]) => !(part in said)));
}

function timingOf({ when, said }: Sentence, { editing, day }: DraftInput): Draft['timing'] {
  if (!when) return { when: editing ? undefined : 'someday', parts: day ? { date: day.date } : {} };
  // "6pm" in the line of a monthly reminder changes its hour, and nothing else.
  const isPartial = said && !(said.date && said.time);
  if (editing && said && (isPartial || editing.rule.kind === 'after-done' || !isSingle(editing.rule)))
    return { when: undefined, parts: said };
  return { when, parts: day && !day.isToday && said && !said.date ? { date: day.date } : {} };
}

/** Nothing is saved while a word may be part of the time. */
export function requireSettled(draft: Draft): Draft {
  if (draft.doubt) throw new Error(t('form.doubt', { words: draft.doubt }));
  return draft;
}

async function sentenceIn(line: string, { editing, notTime }: DraftInput): Promise<Sentence> {
  const isUntouched = line.trim() === '' || line === editing?.title;
  const found: Sentence = isUntouched
    ? { title: line.trim(), when: '', marks: [] }
    : await call('capture.split', { text: line, locale, notTime: editing ? [...notTime, editing.title] : notTime });
  return editing && found.marks.length === 0 ? { ...found, title: line.trim() } : found;
}

export async function draftOf(line: string, input: DraftInput): Promise<Draft> {
  const split = await sentenceIn(line, input);
  const then = input.picked;
  const words = then && (then.words ?? (then.line === line ? split : await sentenceIn(then.line, input)).when);
  const picked = stillPicked(split, then && { ...then, words });
  // Words that name a repeat keep the day and the hour that were chosen before them.
  const chosenDay = input.day && !input.day.isToday && { date: input.day.date };
  const before =
    split.when && !split.said ? { ...chosenDay, ...then?.before, ...(words !== split.when && then?.parts) } : {};
  const { when, parts } = timingOf(split, input);
  return {
    title: split.title,
    marked: split.marks.map((mark) => line.slice(...mark)),
    said: split.said,
    doubt: split.doubt,
    extras: { ...(split.nag && { nag: split.nag }), ...(split.warn && { warn: split.warn }) },
    words: split.when,
    picked,
    timing: { when, before, parts: { ...parts, ...picked } },
  };
}
