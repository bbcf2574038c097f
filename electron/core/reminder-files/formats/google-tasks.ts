import { type JsonObject, pick } from '../../../../shared/json.ts';
import { asObjects, asText } from '../../transcripts/values.ts';
import { nested, type Task, type TaskFormat } from '../task.ts';

function taskOf(item: JsonObject, list: string): Task {
  const due = asText(item.due) || asText(asObjects(item.scheduled_time)[0]?.start);
  const day = /^\d{4}-\d\d-\d\d/.exec(due)?.[0];
  const at = Date.parse(day ?? '');
  // An export may say that a task repeats, and not how.
  const repeats = Object.keys(item).some((name) => /recurr/i.test(name));
  return {
    list,
    key: asText(item.id) || `${list}\n${asText(item.title)}`,
    title: asText(item.title),
    notes: [asText(item.notes), ...asObjects(item.links).map(({ link }) => asText(link))],
    isDone: item.status === 'completed',
    subtasks: [],
    flagged: item.starred === true,
    time: Number.isNaN(at) ? undefined : { at, day },
    unread: repeats ? 'repeats' : (Number.isNaN(at) && due) || undefined,
  };
}

export const googleTasks: TaskFormat = {
  kind: 'google-tasks',
  recognises: (head) => /^\s*\{/.test(head) && /"kind"\s*:\s*"tasks#taskLists"/.test(head),
  read: (text, listName) =>
    asObjects(pick(JSON.parse(text), 'items')).flatMap((list) =>
      nested(
        asObjects(list.items)
          .filter(({ deleted }) => deleted !== true)
          .sort(
            (left, right) =>
              Number(asText(left.position) > asText(right.position)) -
              Number(asText(left.position) < asText(right.position)),
          )
          .map((item) => ({
            task: taskOf(item, asText(list.title).trim() || listName),
            id: asText(item.id),
            parentId: asText(item.parent),
          })),
      ),
    ),
};
