import type { outboxCalls } from '../../../shared/api/outbox-calls.ts';
import type { OutboxMessage } from '../../../shared/outbox.ts';
import type { Delivery } from '../../../shared/schedule/reminder.ts';
import type { Feature } from '../base/feature.ts';
import { gatherWithPauses, inPages } from '../base/pausing.ts';
import type { ChangeQueue } from '../base/queue.ts';
import type { Outbox } from './outbox.ts';

export { Outbox } from './outbox.ts';

interface Dependencies {
  queue: ChangeQueue;
  outbox: Outbox;
  /** What has arrived and not been dealt with. */
  stillDue(reminderIds: string[]): Delivery[];
}

export function outboxFeature({ queue, outbox, stillDue }: Dependencies): Feature<typeof outboxCalls> {
  /** Whether a message is wanted is worked out here, so that no way of ending a reminder can forget to withdraw it. */
  const messagesOf = (ids: number[]): OutboxMessage[] => {
    // Read with their deliveries, since a reminder may have rung again during a pause.
    const rows = outbox.among(ids);
    const due = Map.groupBy(stillDue(rows.map(({ reminderId }) => reminderId)), ({ reminderId }) => reminderId);
    return rows.flatMap(({ id, reminderId, scheduledAt, state, receipt }): OutboxMessage[] => {
      const delivery = due.get(reminderId)?.find((one) => Date.parse(one.scheduledAt) === scheduledAt);
      if (!delivery || state === 'replaced') return [{ id, state: 'unwanted', receipt }];
      if (receipt !== null) return [{ id, state: 'sent', delivery, receipt }];
      return state === 'owed' ? [{ id, state, delivery }] : [];
    });
  };
  const inOneChange = (change: () => void): Promise<null> => queue.change(change).then(() => null);

  return {
    handlers: {
      'outbox.list': async ({ channel }) =>
        (await gatherWithPauses(inPages(outbox.idsOf(channel), messagesOf))).sort((left, right) => left.id - right.id),
      'outbox.sent': ({ ids, receipt }) => inOneChange(() => outbox.markSent(ids, receipt)),
      'outbox.forget': ({ ids }) => inOneChange(() => outbox.forget(ids)),
    },
  };
}
