// What to propose for a row that is overdue. It is only a proposal, so where in doubt it keeps the row.
import { DAY } from '../instants.ts';
import { repeats } from './rule.ts';
import type { ReminderView } from './view.ts';

export type CatchUp = 'skip' | 'today';

/** A repeat that comes round less often, such as the rent, is still owed. */
const SOON_AGAIN = 15 * DAY;

const EVENT =
  /\b(?:appointment|appt|meeting|stand-?up|interview|doctor|dr|gp|dentist|vet|physio|therapy|haircut|lunch|dinner|breakfast|brunch|coffee|drinks|party|concert|cinema|movie|class|lesson|lecture|gym|yoga|flight|train|webinar)\b|会议|开会|站会|面试|医生|看病|牙医|体检|理发|聚餐|[早午晚][饭餐]|聚会|上课|航班|火车|电影/i;
/** "Book the dentist" is no visit to the dentist. */
const TASK =
  /^(?:call|ring|phone|e-?mail|text|ask|tell|book|cancel|move|confirm|pay|buy|order|get|make|plan|prepare|send|write|check|find|arrange|schedule|reschedule|renew)\b|打电话|预约|联系|取消|准备|[买订给]/i;

export function proposalFor({ reminder, allDay, next }: ReminderView, now: number): CatchUp {
  const { rule, title, deadline } = reminder;
  if (deadline || rule.kind === 'after-done') return 'today';
  const isEvent = reminder.isEvent || (!allDay && EVENT.test(title) && !TASK.test(title));
  const comesAgainSoon = repeats(rule) && next !== undefined && Date.parse(next.at) - now < SOON_AGAIN;
  return isEvent || comesAgainSoon ? 'skip' : 'today';
}
