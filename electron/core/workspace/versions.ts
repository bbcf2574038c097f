import { invalidArgument } from '../../../shared/api/refusal.ts';
import { pick } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import { pendingKindOf } from '../../../shared/session/pending-kind.ts';
import { Revisions, type SeqRange } from '../../../shared/session/revisions.ts';
import { type ReminderChange, reminderChangeIn } from '../../../shared/session/transcript.ts';
import type { Transaction } from '../base/queue.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { Messages } from './messages.ts';

/** Events that leave the conversation, or come back to it. */
export class Stretch {
  readonly ranges: SeqRange[] = [];
  /** What the model's calls among them did to reminders, in order. */
  readonly reminderChanges: ReminderChange[] = [];
  /** Where its first message is. */
  firstMessage: number | undefined;

  add(event: SessionEvent): void {
    const last = this.ranges.at(-1);
    if (last?.[1] === event.seq) last[1]++;
    else this.ranges.push([event.seq, event.seq + 1]);
    if (event.surfaceOp !== 'append') return;
    this.firstMessage ??= event.seq;
    const change = reminderChangeIn(pick(event.data, 'meta', 'reminderChange'));
    if (change) this.reminderChanges.push(change);
  }
}

export interface VersionChange {
  hidden: Stretch;
  shown: Stretch;
}

/** Notes and delivered reminders belong to no version, and stay where they are. */
function staysInPlace(event: SessionEvent): boolean {
  const message = event.surfaceOp === 'append' && messageIn(event);
  return Boolean(message && ['note', 'notice'].includes(pendingKindOf(message)));
}

/** The earlier versions of a conversation, which editing a prompt and regenerating a reply leave behind. */
export class Versions {
  readonly #logs: PersistenceCoordinator;
  readonly #messages: Messages;

  constructor(logs: PersistenceCoordinator, messages: Messages) {
    this.#logs = logs;
    this.#messages = messages;
  }

  /** Makes the prompt at `from`, and the turns after it, an earlier version. */
  replaceFrom(transaction: Transaction, sessionId: string, from: number): VersionChange {
    if (this.#logs.revisions(sessionId).hiddenAs(from)) throw invalidArgument(worded('sessions.noPromptToResend'));
    return this.#change(transaction, sessionId, from, () => false);
  }

  /** Puts the conversation back as it was before the version that holds `seq` was replaced. What is shown now becomes a version. */
  choose(transaction: Transaction, sessionId: string, seq: number): VersionChange {
    const all = this.#logs.allRevisions(sessionId);
    const index = new Revisions(all).hiddenBy(seq) ?? -1;
    const replacing = all[index];
    if (!replacing || !('hide' in replacing) || replacing.as !== 'replaced')
      throw invalidArgument(worded('sessions.notAnEarlierVersion'));
    const asItWas = new Revisions(all.slice(0, index));
    const end = Math.max(...replacing.hide.map(([, to]) => to));
    const since = all
      .slice(index)
      .flatMap((revision) => ('hide' in revision ? revision.hide : 'show' in revision ? revision.show : []));
    const from = Math.min(...since.map(([first]) => first));
    return this.#change(transaction, sessionId, from, (at) => at < end && !asItWas.hiddenAs(at));
  }

  #change(
    transaction: Transaction,
    sessionId: string,
    from: number,
    isWanted: (seq: number) => boolean,
  ): VersionChange {
    const revisions = this.#logs.revisions(sessionId);
    const hidden = new Stretch();
    const shown = new Stretch();
    for (const event of this.#logs.eventsFrom(sessionId, from)) {
      if (staysInPlace(event)) continue;
      const hiddenAs = revisions.hiddenAs(event.seq);
      if (hiddenAs === undefined && !isWanted(event.seq)) hidden.add(event);
      else if (hiddenAs === 'replaced' && isWanted(event.seq)) shown.add(event);
    }
    this.#messages.revise(transaction, sessionId, [
      ...(hidden.ranges.length > 0 ? [{ hide: hidden.ranges, as: 'replaced' as const }] : []),
      ...(shown.ranges.length > 0 ? [{ show: shown.ranges }] : []),
    ]);
    return { hidden, shown };
  }
}
