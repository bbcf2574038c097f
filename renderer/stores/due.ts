import { create } from 'zustand';
import type { Delivery } from '../../shared/schedule/reminder.ts';
import { call } from '../api.ts';
import { orReport } from './toasts.ts';

export const useDue = create<{ items: Delivery[] }>(() => ({ items: [] }));

let asking = false;

/** A burst of changes costs few reads. Replies keep their order among notices, so the one under way is up to date. */
export function refreshDue(): void {
  if (asking) return;
  asking = true;
  const reading = call('due.list', {}).then((items) => useDue.setState({ items }));
  orReport(
    reading.finally(() => {
      asking = false;
    }),
  );
}
