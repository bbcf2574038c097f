import type { ReactNode } from 'react';
import type { RulePreview } from '../../../shared/schedule/reminder.ts';
import { call } from '../../api.ts';
import { reading } from '../../i18n.ts';
import { offersOf } from './offers.ts';
import { Readings } from './Readings.tsx';
import { usePreview } from './use-preview.ts';

interface Props {
  words: string;
  preview(words: string): Promise<RulePreview>;
  onChoose(words: string): void;
  /** What it shows while the words are clear. */
  children: ReactNode;
}

/** For a field that holds nothing but a time: the times that unclear words may mean. */
export function TimeReadings({ words, preview, onChoose, children }: Props): ReactNode {
  const answer = usePreview(words, ['time readings'], async () => {
    const { readings } = await call('capture.split', { text: words.trim(), locale: reading.locale });
    const times = readings?.filter(({ title, when }) => title === '' && when !== '');
    return { words, offers: await offersOf(times, ({ when }) => preview(when)) };
  });
  if (typeof answer === 'string' || !answer?.offers.length) return children;
  return <Readings doubt={answer.words.trim()} offers={answer.offers} onChoose={({ when }) => onChoose(when)} />;
}
