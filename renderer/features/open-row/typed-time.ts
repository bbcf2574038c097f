import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { repeats } from '../../../shared/schedule/rule.ts';
import type { Sentence } from '../../../shared/schedule/sentence/read-sentence.ts';
import type { Edit } from '../reminders/actions.ts';

/** The edit that words ask for. They change only what they name: "6pm" keeps the day, and a repeat stays one. */
export function timeEdit(
  { when, said }: Pick<Sentence, 'when' | 'said'>,
  { rule }: Reminder,
): Pick<Edit, 'when' | 'parts'> {
  if (!when) return {};
  return said && (!(said.date && said.time) || repeats(rule)) ? { parts: said } : { when };
}
