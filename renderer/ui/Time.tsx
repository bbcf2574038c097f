import { memo, type ReactNode } from 'react';
import { create } from 'zustand';
import { describeInstant } from '../../shared/schedule/wording.ts';
import { locale } from '../i18n.ts';
import { useZone } from '../stores/settings.ts';
import { clockTime, dayInWords, momentInWords } from './time-words.ts';

/** Ticks so that "Today" turns into "Yesterday" in a window left open. */
export const useNow = create<number>(() => Date.now());
setInterval(() => useNow.setState(Date.now(), true), 15_000);

interface Props {
  at: string | number;
  zone?: string | null | undefined;
  only?: 'day' | 'clock' | undefined;
}

/** A time in human words, with the exact instant and zone one hover away. */
export const Time = memo(function Time({ at, zone, only }: Props): ReactNode {
  const now = useNow();
  const deviceZone = useZone();
  const date = new Date(at);
  const instant = date.getTime();
  if (Number.isNaN(instant)) return null;
  const zones = new Set([deviceZone, zone ?? deviceZone]);
  const exact = [...zones].map((name) => describeInstant(instant, name, locale)).join('\n');
  return (
    <time dateTime={date.toISOString()} title={exact}>
      {only === 'clock'
        ? clockTime(instant, deviceZone)
        : (only ? dayInWords : momentInWords)(instant, now, deviceZone)}
    </time>
  );
});
