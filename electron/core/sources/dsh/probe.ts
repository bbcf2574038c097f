import { pick } from '../../../../shared/json.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { stringAt } from '../../../../shared/session/content.ts';
import { excerpt } from '../../../../shared/text.ts';
import { type AgentProbe, type FiledTask, LONGEST_DETAIL, smallText } from '../../activity/evidence.ts';
import { asObject, asTime, parsed } from '../../transcripts/values.ts';
import { homeOf, sessionOfTask, storagePath } from './home.ts';

/** dsh goes on firing its tasks, whatever becomes of the reminders that Dogear has made of them. */
export const probe: AgentProbe = {
  rootOf: homeOf,
  tasksInRoot(home) {
    const tasks = asObject(pick(parsed(smallText(storagePath(home, 'schedule'))), 'tables', 'tasks'));
    return Object.entries(tasks).flatMap(([id, task]): FiledTask[] => {
      const sourceId = sessionOfTask(task);
      if (!sourceId || (stringAt(task, 'status') || 'active') !== 'active') return [];
      const label = excerpt(stringAt(task, 'record', 'prompt'), LONGEST_DETAIL).toWellFormed();
      const firstAt = asTime(pick(task, 'record', 'scheduledAt'));
      return [{ id, label, firstAt, sourceId, howToStop: worded('activity.stopInApp', { name: 'dsh' }) }];
    });
  },
};
