import { actOn } from '../../../shared/api/act-on.ts';
import type { Notice } from '../../../shared/api/notices.ts';
import type { Caller } from '../../../shared/api/rpc.ts';
import type { Act } from '../../../shared/api/schedule-calls.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { remarksOn } from '../../../shared/schedule/remarks.ts';
import { type Delivery, WARNING } from '../../../shared/schedule/reminder.ts';
import { excerpt } from '../../../shared/text.ts';
import { maskSecrets, maskSecretsIn } from '../../core/base/secrets.ts';
import type { Channel, Outgoing } from '../../core/outbox/channel.ts';
import { currentLocale } from '../locale.ts';
import type { Desktop, DesktopNotification } from './desktop.ts';

const MOST_NAMED = 4;

interface Dependencies {
  desktop: Desktop;
  call: Caller;
  showInWindow(notice: Notice): void;
  /** A button's call has failed. */
  onFailure(error: unknown): void;
}

/** Deliveries as the system's notifications. */
export function desktopChannel({ desktop, call, showInWindow, onFailure }: Dependencies): Channel {
  const forOne = (delivery: Delivery): Omit<DesktopNotification, 'lasting'> => {
    const { reminderId: id, sessionId, messageSeq, scheduledAt, title, text, quote } = maskSecretsIn(delivery);

    // The buttons are for this occurrence, also if another is due by the time that one is pressed.
    const press = (act: Act): void =>
      void actOn(call, { id, occurrenceId: delivery.occurrenceId }, act).catch(onFailure);
    const remarks = remarksOn(delivery, currentLocale.language).join('; ');
    return {
      title,
      body: [text.length > 500 ? excerpt(text, 500) : text, quote && `“${excerpt(quote.text, 200)}”`, remarks]
        .filter(Boolean)
        .join('\n'),
      onClick: () => showInWindow({ type: 'shell.reveal', sessionId, messageSeq, card: { id, scheduledAt }, quote }),
      buttons: [
        { label: t('due.snooze'), run: () => press({ type: 'postpone', when: '10 minutes', isSnooze: true }) },
        delivery.occurrenceId === WARNING
          ? { label: t('reminders.dismiss'), run: () => press({ type: 'dismiss' }) }
          : { label: t('due.done'), run: () => press({ type: 'done' }) },
      ],
    };
  };
  const forSeveral = (deliveries: Delivery[]): Omit<DesktopNotification, 'lasting'> => {
    const named = deliveries
      .slice(-MOST_NAMED)
      .reverse()
      .map(({ title }) => excerpt(maskSecrets(title), 60));
    const more = deliveries.length > MOST_NAMED ? [t('desktop.more', { count: deliveries.length - MOST_NAMED })] : [];
    return {
      title: t('desktop.summary', { count: deliveries.length }),
      body: [...named, ...more].join('\n'),
      onClick: () => showInWindow({ type: 'shell.command', command: 'today' }),
      buttons: [],
    };
  };
  const notificationOf = ({ deliveries, onDismissed }: Outgoing): DesktopNotification => ({
    ...(deliveries.length > 1 ? forSeveral(deliveries) : forOne(deliveries[0] as Delivery)),
    onDismissed,
    lasting: true,
  });

  return {
    name: 'local',
    gathers: { milliseconds: 250, mostApart: 3 },
    send: (message) => desktop.show(notificationOf(message)),
    takeOver: (message, receipt) => desktop.takeOver(notificationOf(message), receipt),
    withdraw: (receipt) => desktop.withdraw(receipt),
  };
}
