import type { Database } from 'better-sqlite3';
import type { Present } from '../../../shared/schedule/day-rules.ts';
import type { ChangeQueue } from '../base/queue.ts';
import type { ImportReminders, Schedule } from '../schedule/index.ts';
import type { Conversations } from '../workspace/conversations.ts';
import type { Lists } from '../workspace/lists.ts';
import type { SessionRows } from '../workspace/session-rows.ts';

export interface CalendarDependencies {
  db: Database;
  storePath: string;
  queue: ChangeQueue;
  sessions: SessionRows;
  conversations: Conversations;
  lists: Lists;
  /** In the device's zone. */
  present(): Present;
  importReminders: ImportReminders;
  listReminders: Schedule['list'];
  outlookOf: Schedule['outlookOf'];
}
