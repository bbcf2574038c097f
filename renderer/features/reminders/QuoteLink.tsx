import './quote.css';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { Quote } from '../../../shared/quote.ts';
import { closeDialog } from '../../stores/dialogs.ts';
import { showQuoted } from '../../stores/navigation.ts';
import { useSessions } from '../../stores/sessions.ts';

export function QuoteText({ text }: { text: string }): ReactNode {
  return (
    <blockquote className="quote user-text" dir="auto">
      {text}
    </blockquote>
  );
}

/** Leads back to the message, unless its session has been deleted. */
export function QuoteLink({ quote }: { quote: Quote }): ReactNode {
  const isThere = useSessions(({ byId }) => byId.has(quote.sessionId));
  if (!isThere) return <QuoteText text={quote.text} />;
  const show = (): void => {
    closeDialog();
    showQuoted(quote);
  };
  return (
    <button type="button" className="quote" dir="auto" title={t('message.show')} onClick={show}>
      {quote.text}
    </button>
  );
}
