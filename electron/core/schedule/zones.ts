import { secondsOfDay } from '../../../shared/schedule/day-rules.ts';
import { knownZone } from '../../../shared/schedule/zones.ts';
import type { DeviceZone } from '../../../shared/settings.ts';
import type { Clock } from '../base/clock.ts';
import type { SettingsStore } from '../base/settings.ts';
import type { Circumstances } from './model/circumstances.ts';

/** Which zone a rule is read in. */
export class Zones {
  readonly #clock: Clock;
  readonly #settings: SettingsStore;
  #checked: { given: string | undefined; known: string | undefined } = { given: undefined, known: undefined };

  constructor(clock: Clock, settings: SettingsStore) {
    this.#clock = clock;
    this.#settings = settings;
  }

  device(): DeviceZone {
    const given = this.#clock.zone();
    if (given !== this.#checked.given) this.#checked = { given, known: knownZone(given) };
    if (this.#checked.known) return { name: this.#checked.known, source: 'system' };
    const chosen = this.#settings.preferences().zoneIfUnknown;
    if (chosen) return { name: chosen, source: 'user' };
    return { name: this.#settings.get('timesWorkedOutWith')?.zone ?? 'UTC', source: 'guess' };
  }

  circumstances(): Circumstances {
    const { usualHour, quietHours } = this.#settings.preferences();
    return { now: this.#clock.now(), deviceZone: this.device().name, usualTime: secondsOfDay(usualHour), quietHours };
  }

  /** Stored reminders go on in a guessed zone, but no new time is read in one. */
  forReading(zone: string | null): string | undefined {
    const { name, source } = this.device();
    return zone ?? (source === 'guess' ? undefined : name);
  }
}
