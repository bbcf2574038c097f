import type { Approval } from '../../../shared/agent/work.ts';
import { actOn } from '../../../shared/api/act-on.ts';
import type { Notice } from '../../../shared/api/notices.ts';
import type { Caller } from '../../../shared/api/rpc.ts';
import { wordsOf } from '../../../shared/errors.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { inLanguage, type Words } from '../../../shared/locales/wording.ts';
import { needsReview } from '../../../shared/schedule/reminder.ts';
import type { ShellStatus } from '../../../shared/settings.ts';
import { excerpt } from '../../../shared/text.ts';
import { systemClock } from '../../core/base/clock.ts';
import { maskSecrets } from '../../core/base/secrets.ts';
import { Sender } from '../../core/outbox/sender.ts';
import { currentLocale } from '../locale.ts';
import { needNotification, proposalNotification } from './agent-notifications.ts';
import type { Desktop, DesktopNotification } from './desktop.ts';
import { desktopChannel } from './desktop-channel.ts';

/** All of the app's notifications: deliveries, by way of the outbox, and its own passing messages. */
export class Announcer {
  latest: ShellStatus['notification'] = null;
  readonly #desktop: Desktop;
  readonly #sender: Sender;
  readonly #showInWindow: (notice: Notice) => void;
  readonly #call: Caller;
  readonly #onFailure: (error: unknown) => void;
  /** What each notification about an agent was shown for, by its topic: a state's start, or a reminder's revision. */
  readonly #shownFor = new Map<string, string | number>();
  /** Of the latest message on each topic. */
  readonly #receipts = new Map<string, Promise<string | undefined>>();

  /** `onOutcome` hears of each notification that the system took or refused, and whether the one before was refused. */
  constructor(
    desktop: Desktop,
    call: Caller,
    showInWindow: (notice: Notice) => void,
    onOutcome: (wasFailing: boolean) => void,
  ) {
    const record = (failure: Words | null): void => {
      const wasFailing = Boolean(this.latest?.failure);
      this.latest = { at: new Date().toISOString(), failure };
      onOutcome(wasFailing);
    };
    const show: Desktop['show'] = async (notification) => {
      try {
        const receipt = await desktop.show(notification);
        record(null);
        return receipt;
      } catch (error) {
        record(wordsOf(error));
        throw error;
      }
    };
    this.#desktop = { ...desktop, show };
    this.#showInWindow = showInWindow;
    const onFailure = (error: unknown): void =>
      void this.say('problem', t('desktop.failed'), inLanguage(wordsOf(error), currentLocale.language));
    this.#call = call;
    this.#onFailure = onFailure;
    // A refusal is recorded above, and the core reports its own faults.
    this.#sender = new Sender(
      desktopChannel({ desktop: this.#desktop, call, showInWindow, onFailure }),
      call,
      systemClock,
      () => {},
    );
  }

  hear(notice: Notice): void {
    this.#sender.hear(notice);
    if (notice.type === 'approval.asked') void this.#askForApproval(notice.approval);
    if (notice.type === 'work.changed' && !notice.work.approval) this.#withdraw(`approval ${notice.work.sessionId}`);
    this.#hearOfAgents(notice);
    // With the window closed, nothing else would tell the user that reminders have stopped being saved.
    if (notice.type === 'problem')
      void this.say(
        'problem',
        t('desktop.attention'),
        inLanguage(notice.failure.wording ?? notice.failure.message, currentLocale.language),
      );
  }

  announceOwed(): void {
    this.#sender.flushSoon();
  }

  /** A plain message that opens the window. Resolves to whether the system took it. */
  say(topic: string, title: string, body: string): Promise<boolean> {
    const onClick = (): void => this.#showInWindow({ type: 'shell.command', command: 'today' });
    return this.#show(topic, { title, body, onClick, buttons: [], lasting: false });
  }

  /** Nothing would take them back once Dogear has gone, and Today has them at the next start. */
  withdrawAboutAgents(): void {
    this.#withdrawUnless('', () => undefined);
  }

  #hearOfAgents(notice: Notice): void {
    const show = (topic: string, about: string | number, make: (zone: string) => DesktopNotification): void => {
      this.#shownFor.set(topic, about);
      this.#call('settings.get', {}).then(
        ({ zone }) => this.#shownFor.get(topic) === about && this.#show(topic, make(zone.name)),
        () => {},
      );
    };
    if (notice.type === 'need.rang') {
      const { need } = notice;
      const onClick = (): void =>
        this.#showInWindow({ type: 'shell.reveal', sessionId: need.sessionId, messageSeq: null });
      show(`need ${need.sessionId}`, need.since, (zone) => needNotification(need, zone, onClick));
    } else if (notice.type === 'reminder.proposed') {
      const { reminder } = notice;
      const { id, revision } = reminder;
      const onClick = (): void => this.#showInWindow({ type: 'shell.command', command: 'today' });
      const onApprove = (): void =>
        void actOn(this.#call, { id }, { type: 'approve', revision }).catch(this.#onFailure);
      show(`proposal ${id}`, revision, (zone) => proposalNotification(reminder, zone, { onClick, onApprove }));
    } else if (notice.type === 'needs.changed') {
      this.#withdrawUnless('need ', (id) => notice.needs.find(({ sessionId }) => sessionId === id)?.since);
    } else if (notice.type === 'reminders.changed') {
      this.#withdrawUnless('proposal ', (id, shownFor) => {
        const changed = notice.views.find(({ reminder }) => reminder.id === id)?.reminder;
        if (changed) return needsReview(changed) ? changed.revision : undefined;
        return notice.removed.includes(id) ? undefined : shownFor;
      });
    }
  }

  /** `nowAbout` gives what a notification with that id would be for now. */
  #withdrawUnless(
    prefix: string,
    nowAbout: (id: string, shownFor: string | number) => string | number | undefined,
  ): void {
    for (const [topic, shownFor] of this.#shownFor) {
      if (!topic.startsWith(prefix) || nowAbout(topic.slice(prefix.length), shownFor) === shownFor) continue;
      this.#shownFor.delete(topic);
      this.#withdraw(topic);
    }
  }

  /** It has no buttons: what the call would do has to be read first. */
  #askForApproval({ sessionId, server, tool: call, folder }: Approval): Promise<boolean> {
    const tool = maskSecrets(call);
    return this.#show(`approval ${sessionId}`, {
      title: t('work.approval'),
      body: excerpt(
        folder ? t('agents.approvalInFull', { tool, server, folder }) : t('work.approvalQuestion', { tool, server }),
        400,
      ),
      lasting: true,
      onClick: () => this.#showInWindow({ type: 'shell.reveal', sessionId, messageSeq: null }),
      buttons: [],
    });
  }

  async #show(topic: string, notification: DesktopNotification): Promise<boolean> {
    this.#withdraw(topic);
    const receipt = this.#desktop.show(notification).catch(() => undefined);
    this.#receipts.set(topic, receipt);
    return (await receipt) !== undefined;
  }

  #withdraw(topic: string): void {
    this.#receipts
      .get(topic)
      ?.then((receipt) => (receipt === undefined ? undefined : this.#desktop.withdraw(receipt)))
      .catch(() => {});
    this.#receipts.delete(topic);
  }
}
