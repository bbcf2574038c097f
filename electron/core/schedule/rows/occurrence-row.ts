// One record of a reminder's history, as it is stored and checked.
import type { Database } from 'better-sqlite3';
import { encodeWording, inEnglish, worded } from '../../../../shared/locales/wording.ts';
import type { Occurrence } from '../../../../shared/schedule/reminder.ts';
import { checksumOf } from '../../base/checksum.ts';

export interface OccurrenceRow {
  reminderId: string;
  scheduledAt: number;
  lastAt: number;
  outcome: Occurrence['outcome'];
  count: number;
  recordedAt: number;
  reason: string | null;
  wording: string | null;
  /** Run by the user, and so not one of the rule's own instants. */
  byHand: 0 | 1;
  secondRing: 'owed' | 'done' | null;
  doneAt: number | null;
  /** As JSON. */
  snoozes: string | null;
  /** It fails its checksum. It is kept as it is, and says only that. */
  damaged?: true;
}

export type StoredRow = OccurrenceRow & { checksum: number };

const DAMAGED = worded('reminders.recordDamaged');

export const FIELDS = `reminder_id AS reminderId, scheduled_at AS scheduledAt, last_at AS lastAt, outcome, count,
  recorded_at AS recordedAt, reason, wording, by_hand AS byHand, second_ring AS secondRing, done_at AS doneAt, snoozes,
  occurrences.checksum`;

export function checksumOfRecord(row: OccurrenceRow): number {
  const { reminderId, scheduledAt, lastAt, outcome, count, recordedAt, reason, wording, byHand, doneAt, snoozes } = row;
  return checksumOf(
    reminderId,
    scheduledAt,
    lastAt,
    outcome,
    count,
    recordedAt,
    reason,
    wording,
    byHand,
    doneAt,
    snoozes,
  );
}

export function encode(given: OccurrenceRow): StoredRow {
  const row = { ...given, reason: given.reason?.toWellFormed() ?? null };
  return { ...row, checksum: checksumOfRecord(row) };
}

export function decode({ checksum, ...row }: StoredRow): OccurrenceRow {
  if (checksumOfRecord(row) === checksum) return row;
  const at = Number(row.scheduledAt) || 0;
  const said = { outcome: 'failed', reason: inEnglish(DAMAGED), wording: encodeWording(DAMAGED) } as const;
  const unknown = { count: 1, byHand: 1, secondRing: null, doneAt: null, snoozes: null } as const;
  return {
    reminderId: row.reminderId,
    scheduledAt: at,
    lastAt: at,
    recordedAt: at,
    ...said,
    ...unknown,
    damaged: true,
  };
}

/** For the doctor: the reminders that have a damaged record. */
export function withDamagedHistory(store: Database): string[] {
  const all = store.prepare<[], StoredRow>(`SELECT ${FIELDS} FROM occurrences`).iterate();
  return Iterator.from(all)
    .flatMap((row) => (decode(row).damaged ? [row.reminderId] : []))
    .toArray();
}
