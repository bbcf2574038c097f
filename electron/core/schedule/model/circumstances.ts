import type { Present } from '../../../../shared/schedule/day-rules.ts';
import type { ActiveHours, Reminder } from '../../../../shared/schedule/reminder.ts';

/** The time, and the settings by which times are worked out. */
export interface Circumstances {
  now: number;
  deviceZone: string;
  /** Seconds after midnight at which a day with no hour rings. */
  usualTime: number;
  quietHours: ActiveHours | null;
}

export function presentFor({ zone }: Pick<Reminder, 'zone'>, { now, deviceZone, usualTime }: Circumstances): Present {
  return { now, zone: zone ?? deviceZone, usualTime };
}
