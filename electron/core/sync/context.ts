import type { Present } from '../../../shared/schedule/day-rules.ts';
import type { ChangeQueue } from '../base/queue.ts';
import type { RemindersForSync } from '../schedule/index.ts';
import type { Places } from '../workspace/places.ts';
import type { SyncRows } from './rows.ts';

/** What the parts of syncing share. */
export interface SyncContext {
  queue: ChangeQueue;
  rows: SyncRows;
  reminders: RemindersForSync;
  places: Places;
  present(): Present;
}
