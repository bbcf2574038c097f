import type { CopiesLeft } from '../../shared/transfer.ts';
import { localTime, warn } from './output.ts';

/** Says which backups still hold what was deleted or erased, and warns of any copy that could not be changed. */
export function describeCopiesLeft({
  inDailyBackupsUntil: until,
  inSavedBackups,
  notErasedFrom,
}: CopiesLeft): string[] {
  for (const path of notErasedFrom) warn(`${path} could not be changed, and may hold a copy.`);
  const day = until && localTime(until).slice(0, 10);
  return [
    ...(day ? [`Daily backups hold a copy until ${day}, or longer if Dogear does not run every day.`] : []),
    ...inSavedBackups.map((path) => `The backup ${path} holds a copy.`),
  ];
}
