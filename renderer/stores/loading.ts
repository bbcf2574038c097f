import { call } from '../api.ts';
import { showPage } from './navigation.ts';
import { applyReminderChanges, keepReminders } from './reminders.ts';
import { isLaunch, keepSessions, showSessionsNow } from './sessions.ts';

const PAGE = 500;

/** Each page is kept as it comes: replies keep their order among notices, so it is up to date then, and not later. */
async function readPages<Item extends { id: string }>(
  read: (page: { after: string; limit: number }) => Promise<Item[]>,
  keep?: (items: Item[]) => void,
): Promise<void> {
  for (let after: string | undefined = ''; after !== undefined; ) {
    const items: Item[] = await read({ after, limit: PAGE });
    keep?.(items);
    after = items[PAGE - 1]?.id;
  }
}

/** The top of the list first, so that a launch takes no longer with more sessions. */
export async function loadFirstScreen(mayOpenToday: () => boolean): Promise<void> {
  const { sessions, views, today } = await call('workspace.firstScreen', {});
  applyReminderChanges({ views: [...views, ...today] });
  if (isLaunch && mayOpenToday() && today.some(({ state, warning }) => state === 'due' || warning)) showPage('today');
  showSessionsNow(sessions, { loaded: true });
}

export async function loadRestOfWorkspace(): Promise<void> {
  await readPages((page) => call('session.page', page), keepSessions);
  await readPages(async (page) => {
    const views = await call('reminder.views', page);
    keepReminders({ views });
    return views.map(({ reminder }) => reminder);
  });
  // Together, since a snooze hides its session, and an archived session hides its reminders.
  applyReminderChanges({});
  showSessionsNow([], { complete: true });
}
