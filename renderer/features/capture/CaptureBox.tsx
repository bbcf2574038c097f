import { commandToAllow } from '../../../shared/schedule/reminder.ts';
import { useLoginOffer } from '../login/LoginOffer.tsx';
import './capture.css';
import { Check } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { RulePreview } from '../../../shared/schedule/reminder.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { call } from '../../api.ts';
import { explain, language, say } from '../../i18n.ts';
import { Logo } from '../../ui/Logo.tsx';
import { dateInWords, momentInWords } from '../../ui/time-words.ts';
import type { Offer } from '../reminders/offers.ts';
import { Readings } from '../reminders/Readings.tsx';
import { LineInput } from '../typing/LineInput.tsx';
import { useSentence } from '../typing/use-sentence.ts';
import { useSessionChoice } from '../typing/use-session-choice.tsx';

const CONFIRMATION_MILLISECONDS = 900;

const SESSIONS_OFFERED = 3;

function Preview({
  title,
  deadline,
  preview: { rule, zone, next, wordings },
}: {
  deadline: string | undefined;
  title: string;
  preview: RulePreview;
}): ReactNode {
  const times = next.map((instant) => momentInWords(Date.parse(instant), Date.now(), zone));
  return (
    <>
      <p className="one-line">
        <strong>{title}</strong> {rule.kind !== 'once' && describeRule(rule, zone, language)}
      </p>
      <p className="one-line">
        {times.join(' · ')}{' '}
        <span className="muted">{times.length > 0 ? `(${zone})` : !deadline && t('form.neverRings')}</span>{' '}
        {deadline && t('reminders.deadlineOn', { day: dateInWords(deadline, { dateStyle: 'medium' }) })}
      </p>
      <p className="muted small">{wordings.map(say).join(' ')}</p>
    </>
  );
}

export function CaptureBox(): ReactNode {
  const [text, setText] = useState('');
  const [outcome, setOutcome] = useState<{ saved: string } | { error: string } | null>(null);
  const { title = '', marked, preview, doubt, offers, deadline, giveBack, add } = useSentence(text);
  const choice = useSessionChoice(text, setText, SESSIONS_OFFERED);
  const login = useLoginOffer(typeof preview === 'object' && (preview?.next.length ?? 0) > 0);
  const saving = useRef(false);
  /** What is in the box now, for a save that began earlier. */
  const typed = useRef(text);
  typed.current = text;
  const closing = useRef<ReturnType<typeof setTimeout>>(undefined);

  const change = (value: string): void => {
    clearTimeout(closing.current);
    setText(value);
    if (value === '') giveBack();
    setOutcome(null);
  };
  const close = (): void => {
    change('');
    choice.forget();
    void call('shell.closeCapture', {});
  };
  const isAsked = outcome !== null && 'error' in outcome;
  // Enter again answers the question, with the first of the readings.
  const save = async (chosen = isAsked ? offers[0] : undefined): Promise<void> => {
    if (!text.trim() || saving.current) return;
    saving.current = true;
    try {
      const added = await add(choice.session?.id, chosen);
      // What was typed meanwhile is the start of the next reminder, and keeps the box open.
      const next = typed.current.startsWith(text) ? typed.current.slice(text.length).trimStart() : typed.current;
      change(next);
      setOutcome({ saved: added.title });
      if (!next) closing.current = setTimeout(close, CONFIRMATION_MILLISECONDS);
      if (commandToAllow(added)) await call('shell.allowCommand', { id: added.id });
      await login.answer();
    } catch (error) {
      setOutcome({ error: explain(error) });
    }
    saving.current = false;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, nativeEvent } = event;
    choice.inputProps.onKeyDown(event);
    // An input method uses both keys itself.
    if (nativeEvent.isComposing || event.isDefaultPrevented()) return;
    if (key === 'Escape') close();
    if (key === 'Enter') void save();
  };

  let below: ReactNode = <p className="muted">{typeof preview === 'string' ? preview : t('capture.hint')}</p>;
  if (choice.list) below = choice.list;
  else if (doubt && text) {
    const choose = (offer: Offer): void => {
      document.querySelector('input')?.focus();
      void save(offer);
    };
    below = <Readings doubt={doubt} offers={offers} isAsked={isAsked} onChoose={choose} />;
  } else if (outcome && 'error' in outcome) below = <p className="capture-error">{outcome.error}</p>;
  else if (outcome) {
    below = (
      <p className="row">
        <Check /> {t('capture.saved')} <strong className="one-line">{outcome.saved}</strong>
      </p>
    );
  } else if (preview && typeof preview !== 'string')
    below = <Preview title={title} deadline={deadline} preview={preview} />;

  return (
    <main className="capture">
      <div className="row">
        <h1 aria-label={t('capture.label')}>
          <Logo size={24} />
        </h1>
        <LineInput
          autoFocus
          className="grow"
          marked={marked}
          onGiveBack={giveBack}
          aria-label={t('capture.label')}
          placeholder={t('capture.example')}
          value={text}
          onChange={change}
          {...choice.inputProps}
          onKeyDown={onKeyDown}
        />
        {choice.chip}
        <button type="button" className="capture-button" data-primary disabled={!text.trim()} onClick={() => save()}>
          {t('reminders.addShort')}
        </button>
      </div>
      <div className="capture-preview" aria-live="polite">
        {below}
        {login.checkbox}
      </div>
    </main>
  );
}
