// Puts together the parts that share a UID: the series, and the dates of it that were changed.
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import type { CalendarImport } from '../../../shared/transfer.ts';
import { lineOf, textOf } from './components.ts';
import { type CalendarDraft, draftsOf } from './drafts.ts';
import { completed, type Part, titleOf } from './parts.ts';
import { reasonOf, remark } from './remark.ts';
import { chooseRevisions, dateOf, type Revision } from './revisions.ts';
import { endedBefore, movedFrom, readSeries, rruleOf, type Series, singleDate, without } from './series.ts';
import { type Span, spanOf } from './span.ts';
import { instantOf, isDay, type Stamp } from './stamps.ts';
import { isSameRrule } from './tidy-rrule.ts';

export interface Entry {
  uid: string;
  /** Those of each part. One that is cancelled or done has none. */
  drafts: CalendarDraft[][];
  /** To be stored for the next import. */
  revisions: Revision[];
  /** The file's changed dates. */
  changes: Revision[];
  /** What earlier imports left standing, and the file does not repeat. Those changes apply to it too. */
  standing: Revision[];
  /** The changed dates on whose reminders the file has the last word. '' stands for the series. */
  decides: { only: string[] } | { allBut: string[] };
}

/** What of the report comes from reading. */
export type Remarks = Pick<CalendarImport, 'skipped' | 'changed'>;

function isDone({ component }: Part): boolean {
  return (
    /^COMPLETED$/i.test(textOf(component, 'STATUS')) ||
    Boolean(lineOf(component, 'COMPLETED') && !lineOf(component, 'RRULE'))
  );
}

/** What is left of `series` from the occurrence `from` up to the next change that takes over. */
function stretchOf(series: Series, changes: Revision[], from?: Stamp): Series {
  const { zone } = series;
  const isLater = (stamp: Stamp): boolean => !from || instantOf(stamp, zone) > instantOf(from, zone);
  const datesOf = (ends: boolean): Stamp[] =>
    changes.flatMap(({ replaces, endsSeries = false }) =>
      replaces && endsSeries === ends && isLater(replaces) ? replaces : [],
    );
  return endedBefore(without(series, datesOf(false)), datesOf(true));
}

/** The dates that a change to "this and all later dates" gives. Nothing if they cannot be worked out. */
function laterDates(
  part: Part,
  start: Stamp,
  series: Series | undefined,
  whole: Part | undefined,
  changes: Revision[],
): Series | undefined {
  const from = part.revision.replaces as Stamp;
  const own = rruleOf(part.component);
  const its = whole && series && rruleOf(whole.component);
  const original = its ?? series?.recurrence;
  if (own && !(original && isSameRrule(own, original)))
    return stretchOf(readSeries(part.component, start, part.setting), changes, from);
  if (!series || isDay(series.start) !== isDay(start)) return undefined;
  return movedFrom(stretchOf(series, changes, from), from, start);
}

/** A first look at a part's dates. A fault in them is reported when its reminders are made. */
function fromStart({ component, setting }: Part, read: (start: Stamp) => Series | undefined): Series | undefined {
  try {
    const span = spanOf(component, setting);
    return span && read(span.start);
  } catch {
    return undefined;
  }
}

/** What gives no reminder, and what cannot be read as it is written, goes in the report. */
export function readEntry(uid: string, parts: Part[], known: Revision[], report: Remarks): Entry {
  const { whole, kept, superseded, outdated, ...choice } = chooseRevisions(parts, known);
  const skip = ({ component }: Part, reason: Wording): void =>
    void report.skipped.push(remark(titleOf(component), reason));
  for (const part of superseded) skip(part, worded('calendars.otherRevisionInFile'));
  for (const part of outdated) skip(part, worded('calendars.newerRevisionImported'));
  const changes = choice.changes.map((part) => ({
    ...part,
    component: completed(part.component, whole?.component),
    cancelled: part.cancelled || Boolean(whole?.cancelled),
  }));
  const allChanges = [...changes.map(({ revision }) => revision), ...kept];

  const drafts: CalendarDraft[][] = [];
  const unreadable = new Set<Revision>();
  const read = (part: Part, seriesOf: (span: Span) => Series): void => {
    if (part.cancelled || isDone(part)) {
      skip(part, part.cancelled ? worded('calendars.itWasCancelled') : worded('calendars.itIsDone'));
      return;
    }
    try {
      const span = spanOf(part.component, part.setting);
      const made = draftsOf(uid, part, span && { span, series: seriesOf(span) });
      drafts.push(made);
      const notes = new Map(part.notes.map((note) => [JSON.stringify(note), note]));
      if (made.some(({ updatesOnly }) => !updatesOnly))
        for (const note of notes.values()) report.changed.push(remark(titleOf(part.component), note));
      else if (made.length === 0 && part.component.children.length > 0 && allChanges.length === 0)
        skip(part, worded('calendars.noTimeAhead'));
      else if (part !== whole || !allChanges.some(({ endsSeries }) => endsSeries))
        skip(part, worded('calendars.inThePast'));
    } catch (error) {
      const { component } = part;
      const words = ['DUE', 'DTSTART', 'RRULE'].flatMap((name) => textOf(component, name) || []).join('; ');
      // A task is still to be done, whenever that was meant to be. One that came before keeps the time that it had.
      if (component.type === 'VTODO' && part === whole && known.length === 0 && words) {
        drafts.push(draftsOf(uid, part, undefined, words));
        report.changed.push(remark(titleOf(component), worded('tasks.timeUnread')));
        return;
      }
      unreadable.add(part.revision);
      skip(part, reasonOf(error));
    }
  };

  const knownWhole = known.find(({ replaces }) => !replaces);
  let series = whole ? undefined : knownWhole?.series;
  // Where the series ends depends on which of its changes can take it over, so those are worked out first.
  if (whole && !whole.cancelled)
    series = fromStart(whole, (start) => readSeries(whole.component, start, whole.setting));
  for (const part of changes.filter(({ revision, cancelled }) => revision.endsSeries && !cancelled)) {
    const later = fromStart(part, (start) => laterDates(part, start, series, whole, allChanges));
    if (later) part.revision.series = later;
    else {
      part.revision.endsSeries = false;
      part.notes.push(worded('calendars.changeMeantAll'));
    }
  }
  if (whole)
    read(whole, ({ start }) => stretchOf(series ?? readSeries(whole.component, start, whole.setting), allChanges));
  for (const part of changes) read(part, ({ start }) => part.revision.series ?? singleDate(start, part.setting));

  const repeats = series && (series.recurrence || series.dates.length > 1);
  const isWholeRead = whole && !unreadable.has(whole.revision);
  const wholeRevision = isWholeRead ? { ...whole.revision, series: repeats ? series : undefined } : knownWhole;
  const taken = changes.map(({ revision }) => revision).filter((revision) => !unreadable.has(revision));
  const takenDates = new Set(taken.map(dateOf));
  const { replaced = [], others = [] } = Object.groupBy(
    known.filter(({ replaces }) => replaces),
    (revision) => (takenDates.has(dateOf(revision)) ? 'replaced' : 'others'),
  );
  const datesOf = (revisions: Revision[]): string[] => revisions.flatMap(({ replaces }) => replaces?.moment ?? []);
  const decides = whole ? { allBut: datesOf(kept) } : { only: datesOf([...taken, ...replaced]) };
  return {
    uid,
    drafts,
    revisions: [wholeRevision ?? [], taken, unreadable.size > 0 ? others : kept].flat(),
    changes: taken,
    standing: [whole ? [] : (knownWhole ?? { sequence: 0 }), kept.filter(({ endsSeries }) => endsSeries)].flat(),
    // A part that cannot be read may still want its reminder.
    decides: unreadable.size === 0 ? decides : { only: [] },
  };
}
