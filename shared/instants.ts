export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const TWO_DIGITS = Array.from({ length: 60 }, (_, number) => String(number).padStart(2, '0'));
const MOST_DATES_KEPT = 4096;
const dates = new Map<number, string>();

/** As `toISOString`, which is slow enough to be most of the cost of a long list. */
export function toIso(instant: number): string {
  if (!Number.isInteger(instant) || Math.abs(instant) >= 8.64e15) return new Date(instant).toISOString();
  const day = Math.floor(instant / DAY);
  if (dates.size > MOST_DATES_KEPT) dates.clear();
  if (!dates.has(day)) dates.set(day, new Date(day * DAY).toISOString().slice(0, -13));
  const time = instant - day * DAY;
  const hours = time / HOUR;
  const minutes = (time / MINUTE) % 60;
  const seconds = (time / SECOND) % 60;
  const fraction = String(SECOND + (time % SECOND)).slice(1);
  return `${dates.get(day)}${TWO_DIGITS[hours | 0]}:${TWO_DIGITS[minutes | 0]}:${TWO_DIGITS[seconds | 0]}.${fraction}Z`;
}

export function toIsoOrNull(instant: number | null | undefined): string | null {
  return instant === null || instant === undefined ? null : toIso(instant);
}

/** No agent is older than this, so a log's earlier time is a placeholder. So is one that no date can hold. */
export function isRealTime(time: number | null): time is number {
  return time !== null && time >= Date.UTC(2000, 0) && time < Date.UTC(10_000, 0);
}
