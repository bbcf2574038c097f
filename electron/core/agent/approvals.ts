import type { Approval } from '../../../shared/agent/work.ts';
import { DogearError } from '../../../shared/errors.ts';
import { MINUTE, toIso } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { ApprovalOutcome } from '../../../shared/session/events.ts';
import { type Clock, setAlarm } from '../base/clock.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { ApprovalRequest } from './runner.ts';

const PATIENCE = 30 * MINUTE;

interface Question {
  approval: Approval;
  allowAlways: ApprovalRequest['allowAlways'];
  settle(outcome: ApprovalOutcome): void;
}

/** Calls that wait for the user's word, at most one for each session. */
export class Approvals {
  onChange: (sessionId: string) => void = () => {};
  readonly #clock: Clock;
  readonly #notices: NoticeBoard;
  readonly #open = new Map<string, Question>();

  constructor(clock: Clock, notices: NoticeBoard) {
    this.#clock = clock;
    this.#notices = notices;
  }

  of(sessionId: string): Approval | null {
    return this.#open.get(sessionId)?.approval ?? null;
  }

  ask(sessionId: string, { allowAlways, ...call }: ApprovalRequest, signal: AbortSignal): Promise<ApprovalOutcome> {
    if (signal.aborted) return Promise.resolve('cancelled');
    const deadline = this.#clock.now() + PATIENCE;
    const approval = { ...call, sessionId, expiresAt: toIso(deadline) };
    return new Promise((resolve) => {
      const settle = (outcome: ApprovalOutcome): void => {
        cancelAlarm();
        signal.removeEventListener('abort', onAbort);
        if (this.of(sessionId) === approval) this.#open.delete(sessionId);
        this.onChange(sessionId);
        resolve(outcome);
      };
      const onAbort = (): void => settle('cancelled');
      const cancelAlarm = setAlarm(this.#clock, deadline, () => settle('unavailable'));
      signal.addEventListener('abort', onAbort);
      this.#open.set(sessionId, { approval, allowAlways, settle });
      this.onChange(sessionId);
      this.#notices.publish({ type: 'approval.asked', approval });
    });
  }

  async answer(id: string, answer: 'once' | 'always' | 'deny'): Promise<null> {
    const question = [...this.#open.values()].find(({ approval }) => approval.id === id);
    if (!question) throw new DogearError('session/not-pending', worded('models.callNoLonger'));
    if (answer === 'always' && !question.allowAlways) throw new DogearError('api/forbidden', worded('agents.onlyOnce'));
    if (answer === 'always') await question.allowAlways?.();
    question.settle(answer === 'deny' ? 'rejected' : 'allowed-once');
    return null;
  }
}
