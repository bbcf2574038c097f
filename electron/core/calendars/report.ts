import { LONGEST_REMINDER_TEXT } from '../../../shared/limits.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import type { CalendarImport } from '../../../shared/transfer.ts';
import type { ImportOutcome } from '../schedule/index.ts';
import type { CalendarDraft } from './drafts.ts';
import { remark } from './remark.ts';

export function emptyReport(): CalendarImport {
  return { sessionId: null, imported: [], skipped: [], changed: [], toReview: [], missing: [] };
}

export function addToReport(
  report: CalendarImport,
  { result, draft, reminder, isDue }: ImportOutcome<CalendarDraft>,
): void {
  const title = reminder?.title ?? draft?.content.title ?? '';
  const skipped = (reason: Wording): void => void (draft?.updatesOnly || report.skipped.push(remark(title, reason)));
  const changed = (reason: Wording): void => void report.changed.push(remark(title, reason));
  if (!reminder) {
    if (result === 'deleted-here') skipped(worded('calendars.deletedHere'));
    else skipped(result === 'archived-here' ? worded('calendars.archivedHere') : worded('calendars.alreadyHere'));
    return;
  }
  const { id, text, awaitsReview, status } = reminder;
  if (awaitsReview && (result === 'added' || result === 'updated')) report.toReview.push({ id, title, text });
  if (result === 'added') {
    report.imported.push({ id, title });
    report.sessionId ??= reminder.sessionId;
  }
  if (result === 'added' && draft?.shortened)
    changed(worded('calendars.textCutCharacters', { n: LONGEST_REMINDER_TEXT.toLocaleString('en') }));
  if (result === 'missing') report.missing.push({ id, title });
  if (result === 'unchanged') skipped(worded('calendars.alreadyHere'));
  if (result === 'updated')
    changed(worded(status === 'ended' && !isDue ? 'calendars.changedAndEnded' : 'calendars.changedAndUpdated'));
  if (result === 'ended') changed(worded('calendars.calendarNoLonger'));
  if (result === 'archived-here') changed(worded('calendars.leftArchived'));
  if (result === 'edited-here') changed(worded('calendars.leftEdited'));
  if (result === 'reviewed-here') changed(worded('calendars.leftReviewed'));
}
