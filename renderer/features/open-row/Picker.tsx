// What the popovers of a row share: a field for words, choices to click, and a small calendar.
import './picker.css';
import { parseDate } from '@internationalized/date';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { Calendar, CalendarCell, CalendarGrid, Heading } from 'react-aria-components';
import { t } from '../../../shared/locales/window/index.ts';
import type { RulePreview } from '../../../shared/schedule/reminder.ts';
import { explain } from '../../i18n.ts';
import { closeDialog, useDialogs } from '../../stores/dialogs.ts';
import { reportError } from '../../stores/toasts.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Popover } from '../../ui/Popover.tsx';
import { useToday } from '../reminders/open-rows.ts';
import { RulePreviewBox } from '../reminders/RulePreviewBox.tsx';
import { TimeReadings } from '../reminders/TimeReadings.tsx';
import { usePreview } from '../reminders/use-preview.ts';

export interface Choice {
  label: string;
  run(): Promise<unknown>;
}

interface Props {
  anchor: Element;
  label: string;
  example: string;
  hint?: string | false;
  preview(words: string): Promise<RulePreview>;
  onWords(words: string): Promise<unknown>;
  choices: (Choice | false)[];
  /** With this it has a calendar. `chosen` is a date, such as "2027-02-15". */
  days?: { chosen: string | null; onPick(date: string): Promise<unknown> };
}

function SmallCalendar({ chosen, onPick }: { chosen: string | null; onPick(date: string): void }): ReactNode {
  const today = useToday();
  return (
    <Calendar
      className="small-calendar"
      aria-label={t('editor.pickDay')}
      minValue={parseDate(today)}
      value={null}
      defaultFocusedValue={parseDate(chosen && chosen > today ? chosen : today)}
      onChange={(date) => date && onPick(date.toString())}
    >
      <div className="row">
        <Heading className="grow" level={2} />
        <IconButton slot="previous" icon={ChevronLeft} label={t('agenda.previous')} />
        <IconButton slot="next" icon={ChevronRight} label={t('agenda.next')} />
      </div>
      <CalendarGrid>
        {(date) => <CalendarCell date={date} data-chosen={date.toString() === chosen || undefined} />}
      </CalendarGrid>
    </Calendar>
  );
}

/** It closes when the change is stored. If that fails, it says why and keeps what was typed. */
export function Picker({ anchor, label, example, hint, preview: ask, onWords, choices, days }: Props): ReactNode {
  const [words, setWords] = useState('');
  const [state, setState] = useState<{ isBusy?: true; error?: string }>({});
  const preview = usePreview(words, ['picker', label], () => ask(words));
  const read = typeof preview === 'object' ? preview : null;
  const run = (change: () => Promise<unknown>): void => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    const { dialog } = useDialogs.getState();
    const isOpen = (): boolean => useDialogs.getState().dialog === dialog;
    change().then(
      () => isOpen() && closeDialog(),
      (error: unknown) => (isOpen() ? setState({ error: explain(error) }) : reportError(error)),
    );
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (words.trim()) run(() => onWords(words));
  };
  return (
    <Popover anchor={anchor} label={label}>
      <form onSubmit={submit}>
        <input
          // biome-ignore lint/a11y/noAutofocus: the popover has just been opened for this
          autoFocus
          className="input"
          aria-label={label}
          placeholder={example}
          value={words}
          onChange={({ target }) => {
            setWords(target.value);
            setState({});
          }}
        />
      </form>
      <TimeReadings words={words} preview={ask} onChoose={(meant) => run(() => onWords(meant))}>
        {state.error ? (
          <p className="small picker-words" role="alert">
            {state.error}
          </p>
        ) : (
          words.trim() !== '' && !read && <RulePreviewBox preview={preview ?? ''} />
        )}
      </TimeReadings>
      {words.trim() ? (
        <>
          {!state.error && read && <RulePreviewBox preview={read} dayAlone={days !== undefined} />}
          <Button look="primary" onPress={() => run(() => onWords(words))}>
            {t('editor.set')}
          </Button>
        </>
      ) : (
        <>
          <div className="picker-choices">
            {choices.map(
              (choice) =>
                choice && (
                  <button
                    key={choice.label}
                    type="button"
                    className="menu-item one-line"
                    onClick={() => run(choice.run)}
                  >
                    {choice.label}
                  </button>
                ),
            )}
          </div>
          {days && <SmallCalendar chosen={days.chosen} onPick={(date) => run(() => days.onPick(date))} />}
        </>
      )}
      {hint && <p className="muted small picker-words">{hint}</p>}
    </Popover>
  );
}
