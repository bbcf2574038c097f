// How a reminder follows its origin, for as long as it does.
import { toIso } from '../../../../shared/instants.ts';
import { jsonEqual } from '../../../../shared/json.ts';
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import type { Rule } from '../../../../shared/schedule/rule.ts';
import type { ScheduleContext } from '../context.ts';
import { armedAfter } from '../firing/arming.ts';
import { awaitingReview } from '../review.ts';
import type { Content, Draft, LeftAlone } from './origin.ts';

export function whyLeftAlone({ sessions }: ScheduleContext, reminder: ValidReminder): LeftAlone | undefined {
  if (sessions.archivedAncestor(reminder.sessionId)) return 'archived-here';
  const isUnread = reminder.awaitsReview || (reminder.neverReviewed && reminder.status === 'paused');
  if (reminder.action === 'ask' && !isUnread) return 'reviewed-here';
  // An import leaves the revision at 0.
  return reminder.revision > 0 ? 'edited-here' : undefined;
}

export function hasContent(reminder: ValidReminder, content: Content): boolean {
  return (Object.keys(content) as (keyof Content)[]).every((field) => jsonEqual(reminder[field], content[field]));
}

/** `armed` with the status that it has at its origin. One that asks the model is never armed by this. */
export function withStatus(armed: ValidReminder, status: Draft['status']): ValidReminder {
  const asks = armed.action === 'ask';
  if (status === 'active') return asks ? awaitingReview(armed) : armed;
  const { awaitsReview: _, ...off } = asks ? awaitingReview(armed) : armed;
  return { ...off, status, nextAt: null, needsNewTime: status === 'paused' && off.needsNewTime };
}

function dayIn(rule: Rule): string | undefined {
  return rule.kind === 'once' ? rule.day : undefined;
}

/** Nothing if the draft says no more than is stored. */
export function updated(context: ScheduleContext, stored: ValidReminder, draft: Draft): ValidReminder | undefined {
  const isSame = hasContent(stored, draft.content);
  const isOver = draft.updatesOnly || (draft.dueToday && dayIn(stored.rule) === dayIn(draft.content.rule));
  if (isOver && stored.status === 'ended') {
    const { title, text } = draft.content;
    const isReworded = title !== stored.title || text !== stored.text;
    return isReworded && context.rings.unfinished(stored.id) ? { ...stored, title, text } : undefined;
  }
  const edited = { ...stored, ...draft.content };
  const armed = armedAfter(context, edited, context.clock.now());
  if (edited.action === 'ask') {
    const waiting = withStatus(armed, draft.status);
    const sameState = waiting.status === stored.status && waiting.awaitsReview === stored.awaitsReview;
    return isSame && (sameState || !stored.neverReviewed) ? undefined : waiting;
  }
  // Whether one that only notifies is on is for the user to say, once it is here.
  const isPaused = stored.status === 'paused' && !stored.needsNewTime && !stored.awaitsReview;
  return isSame ? undefined : isPaused ? edited : armed;
}

/** The rule itself must end, or a clock that is set back would arm the reminder again. */
function cutShort(rule: Rule, now: number): Rule {
  if (rule.kind === 'someday') return rule;
  if (rule.kind === 'once' || rule.kind === 'after-done' || rule.kind === 'dates') {
    return { kind: 'dates', at: [rule.at].flat().filter((at) => Date.parse(at) <= now) };
  }
  const { count: _, ...uncounted } = rule;
  return { ...uncounted, until: toIso(now) };
}

export function ended({ awaitsReview: _, ...stored }: ValidReminder, now: number): ValidReminder {
  return { ...stored, rule: cutShort(stored.rule, now), status: 'ended', nextAt: null, needsNewTime: false };
}
