import type { ActTarget, ReminderView } from '../schedule/view.ts';
import type { Caller } from './rpc.ts';
import type { Act } from './schedule-calls.ts';

/** One act on one reminder, which is given as it then stands. */
export async function actOn(call: Caller, target: ActTarget, act: Act): Promise<ReminderView> {
  return (await call('reminder.act', { targets: [target], acts: [act] })).first;
}
