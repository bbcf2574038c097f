import type { Database } from 'better-sqlite3';
import { inEnglish, type Wording, worded } from '../../../shared/locales/wording.ts';
import type { Checkup, WrittenBackup } from '../../../shared/transfer.ts';
import { writeWhole } from '../base/whole-file.ts';
import { type Stamp, writeStamp } from '../store/backup-list.ts';
import { openReader } from '../store/open-store.ts';
import { damagedStore } from '../store/store-errors.ts';
import { examineRows } from './doctor.ts';

const MOST_NAMED = 3;

/** Refuses a file that is damaged as a whole. Damaged sessions and reminders cost the others nothing, and are described. */
export function checkBackup(path: string, name: string): Wording | undefined {
  using db = openReader(path);
  return checkStore(db, name);
}

export function checkStore(db: Database, name: string): Wording | undefined {
  const verdict = db.pragma('integrity_check(1)', { simple: true });
  if (verdict !== 'ok') throw damagedStore(name, String(verdict));
  const checkup: Checkup = { sessions: 0, reminders: 0, problems: [] };
  examineRows(db, checkup);
  const faults = checkup.problems.map(({ message, wording }) => wording ?? message);
  const others = faults.splice(MOST_NAMED).length;
  if (others > 0) return worded('files.andMore', { cause: faults, n: others });
  return faults.length > 0 ? worded('verbatim', { text: faults }) : undefined;
}

export function withWarning(path: string, damage: Wording | undefined): WrittenBackup {
  const wording = damage && worded('files.backupMadeBut', { cause: damage });
  return wording ? { path, warning: inEnglish(wording), wording } : { path };
}

/** One snapshot of the whole store, checked before it takes its name. */
export function* writeBackup({
  storePath,
  path,
  stamp,
}: {
  storePath: string;
  path: string;
  stamp?: Stamp;
}): Generator<WrittenBackup> {
  using db = openReader(storePath);
  let damage: Wording | undefined;
  writeWhole(path, storePath, (temporary) => {
    db.prepare('VACUUM INTO ?').run(temporary);
    if (stamp) writeStamp(temporary, stamp);
    damage = checkBackup(temporary, storePath);
  });
  yield withWarning(path, damage);
}
