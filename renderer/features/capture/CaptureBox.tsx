import './capture.css';
import { t } from 'i18next';
import { Check } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useCallback, useRef, useState } from 'react';
import type { RulePreview } from '../../../shared/schedule/reminder.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { call } from '../../api.ts';
import { explain, language, locale, say } from '../../i18n.ts';
import { Logo } from '../../ui/Logo.tsx';
import { momentInWords } from '../../ui/time-words.ts';
import { draftOf } from '../reminder-form/draft.ts';
import { LineInput, markedIn } from '../reminder-form/LineInput.tsx';
import { usePreview } from '../reminders/use-preview.ts';

const CONFIRMATION_MILLISECONDS = 900;

async function read(text: string, notTime: string[]) {
  const { title, marks, timing } = await draftOf(text, { notTime });
  const preview = await call('reminder.preview', { ...timing, locale }).catch(explain);
  return { title, marked: markedIn(text, marks), preview };
}

function Preview({
  title,
  preview: { rule, zone, next, wordings },
}: {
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
        {times.join(' · ')} <span className="muted">{times.length > 0 ? `(${zone})` : t('form.neverRings')}</span>
      </p>
      <p className="muted small">{wordings.map(say).join(' ')}</p>
    </>
  );
}

export function CaptureBox(): ReactNode {
  const [text, setText] = useState('');
  const [outcome, setOutcome] = useState<{ saved: string } | { error: string } | null>(null);
  const [notTime, setNotTime] = useState<string[]>([]);
  const answer = usePreview(
    text,
    useCallback((line: string) => read(line, notTime), [notTime]),
  );
  const {
    title: readTitle = '',
    marked = [],
    preview = null,
  } = typeof answer === 'string' ? { preview: answer } : (answer ?? {});
  const saving = useRef(false);
  const closing = useRef<ReturnType<typeof setTimeout>>(undefined);

  const change = (value: string): void => {
    clearTimeout(closing.current);
    setText(value);
    if (value === '') setNotTime([]);
    setOutcome(null);
  };
  const close = (): void => {
    change('');
    void call('shell.closeCapture', {});
  };
  const save = async (): Promise<void> => {
    saving.current = true;
    try {
      const { title, words } = await draftOf(text, { notTime });
      await call('reminder.add', { title, when: words || 'someday', locale });
      change('');
      setOutcome({ saved: title });
      closing.current = setTimeout(close, CONFIRMATION_MILLISECONDS);
    } catch (error) {
      setOutcome({ error: explain(error) });
    }
    saving.current = false;
  };
  const onKeyDown = ({ key, nativeEvent }: KeyboardEvent): void => {
    // An input method uses both keys itself.
    if (nativeEvent.isComposing) return;
    if (key === 'Escape') close();
    if (key === 'Enter' && text.trim() && !saving.current) void save();
  };

  let below: ReactNode = <p className="muted">{typeof preview === 'string' ? preview : t('capture.hint')}</p>;
  if (outcome && 'error' in outcome) below = <p className="capture-error">{outcome.error}</p>;
  else if (outcome) {
    below = (
      <p className="row">
        <Check /> {t('capture.saved')} <strong className="one-line">{outcome.saved}</strong>
      </p>
    );
  } else if (preview && typeof preview !== 'string') below = <Preview title={readTitle} preview={preview} />;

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
          onGiveBack={(words) => setNotTime([...notTime, words])}
          aria-label={t('capture.label')}
          placeholder={t('capture.example')}
          value={text}
          onChange={change}
          onKeyDown={onKeyDown}
        />
      </div>
      <div className="capture-preview" aria-live="polite">
        {below}
      </div>
    </main>
  );
}
