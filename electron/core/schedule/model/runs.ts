// The model's work on an occurrence. The user hears of a run when it ends, not when it is queued.

import type { TurnResult } from '../../../../shared/agent/work.ts';
import { asMessage } from '../../../../shared/errors.ts';
import { inEnglish, type Words, worded, wordingIn } from '../../../../shared/locales/wording.ts';
import { isQuiet } from '../../../../shared/session/reminder-message.ts';
import type { Change } from './change.ts';
import type { Limit } from './circumstances.ts';
import { ringFirst } from './deliver.ts';
import { isRunning, type StoredRun } from './occurrence.ts';
import { putOffForLimit } from './waiting.ts';

const LONGEST_RESULT_SHOWN = 2000;
const STOPPED = worded('reminders.stoppedByYou');

export type RunNews =
  | { state: 'waiting' | 'running'; spent?: TurnResult | undefined }
  | { state: 'finished'; spent: TurnResult; limit?: Limit | undefined }
  /** With no problem, the user stopped it. */
  | { state: 'cancelled'; problem?: Words | undefined };

function problemOf({ reasonKind, failure, reply }: TurnResult): Words | null {
  if (reasonKind === 'max-tokens' && !reply) return worded('models.modelReachedLength');
  if (reasonKind === 'completed' || reasonKind === 'max-tokens') return null;
  if (reasonKind === 'aborted') return STOPPED;
  return failure?.wording ?? failure?.message ?? worded('reminders.sessionOneDelegated');
}

export function takeRunNews(change: Change, runId: string, news: RunNews): void {
  const occurrence = change.occurrences.find(({ run }) => run?.id === runId);
  if (!occurrence?.run || (news.state === 'cancelled' && !isRunning(occurrence))) return;
  const limit = news.state === 'finished' && news.spent.reasonKind !== 'aborted' && news.limit;
  if (limit && occurrence.run.wakesAgent && putOffForLimit(change, occurrence, limit)) return;
  const spent = news.state === 'cancelled' ? undefined : news.spent;
  const problem =
    news.state === 'finished' ? problemOf(news.spent) : news.state === 'cancelled' ? (news.problem ?? STOPPED) : null;
  const reply = news.state === 'finished' && !problem ? news.spent.reply : undefined;
  const run: StoredRun = {
    ...occurrence.run,
    state: news.state === 'waiting' || news.state === 'running' ? news.state : problem ? 'failed' : 'done',
    quiet: reply !== undefined && isQuiet(reply),
    inputTokens: occurrence.run.inputTokens + (spent?.inputTokens ?? 0),
    outputTokens: occurrence.run.outputTokens + (spent?.outputTokens ?? 0),
    problem: problem && inEnglish(problem),
  };

  // The occurrence follows its run, so that history never says "delivered" of a run that failed.
  Object.assign(occurrence, { run, outcome: problem ? 'failed' : 'delivered' });
  if (problem) occurrence.reason = asMessage(problem);
  else if (occurrence.cause)
    occurrence.reason = { message: occurrence.cause.message, ...wordingIn(occurrence.cause.wording) };
  else delete occurrence.reason;
  delete occurrence.ring;

  if (isRunning(occurrence)) occurrence.state = 'ahead';
  else if (run.quiet || problem === STOPPED) occurrence.state = run.quiet ? 'done' : 'failed';
  else {
    const { sessionId, messageSeq, missed } = run;
    const said = problem
      ? { problem: asMessage(problem) }
      : { result: String(reply).slice(0, LONGEST_RESULT_SHOWN).toWellFormed() };
    const ring = { at: occurrence.recordedAt, sessionId, messageSeq, missed, ...said };
    ringFirst(change, occurrence, ring, occurrence.late ? 'held' : 'aloud');
  }
}
