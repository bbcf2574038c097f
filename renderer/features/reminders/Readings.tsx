import './readings.css';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { OTHER_WAIT } from '../../../shared/schedule/waits.ts';
import type { Offer } from './offers.ts';

interface Props {
  /** The words that are unclear. */
  doubt: string;
  offers: Offer[];
  /** Enter has been pressed once, and would now choose the first. */
  isAsked?: boolean;
  onChoose(offer: Offer): void;
}

export function doubtAbout(words: string): string {
  return t(OTHER_WAIT.test(words) ? 'waits.doubt' : 'form.doubt', { words });
}

/** The question, and a button for each answer. They are plain buttons, since the quick box does not load the library. */
export function Readings({ doubt, offers, isAsked, onChoose }: Props): ReactNode {
  const showsTitles = new Set(offers.map(({ title }) => title)).size > 1;
  return (
    <div className="readings small">
      <span>{doubtAbout(doubt)}</span>
      {offers.map((offer, index) => (
        <button
          key={offer.line}
          type="button"
          className="one-line"
          data-default={(isAsked && index === 0) || undefined}
          // The line keeps the keys, so that leaving it does not save it.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onChoose(offer)}
        >
          {offer.label}
          {showsTitles && (offer.when || offer.deadline) && offer.title && (
            <span className="muted"> · {offer.title}</span>
          )}
        </button>
      ))}
      {isAsked && offers.length > 0 && <span className="muted">{t('form.enterChooses')}</span>}
    </div>
  );
}
