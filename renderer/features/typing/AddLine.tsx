import { changeDraft, draftIn, useDraft } from '../../stores/drafts.ts';
import './add-line.css';
import { Plus } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { isAllDay, repeats } from '../../../shared/schedule/rule.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { call } from '../../api.ts';
import { explain, language, reading, say } from '../../i18n.ts';
import { showReminder } from '../../stores/navigation.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { inTurn } from '../../stores/undo.ts';
import { Button } from '../../ui/Button.tsx';
import { isForInputMethod } from '../../ui/keys.ts';
import { inWords, sayAdded } from '../reminders/actions.ts';
import type { Offer } from '../reminders/offers.ts';
import { Readings } from '../reminders/Readings.tsx';
import { deadlineInWords } from '../reminders/RowTime.tsx';
import { LineInput } from './LineInput.tsx';
import { useTyping } from './start-typing.ts';
import { type Destination, type ReadSentence, useSentence } from './use-sentence.ts';
import { useSessionChoice } from './use-session-choice.tsx';

const SESSIONS_OFFERED = 4;

interface Props extends Destination {
  /** Whether a new reminder shows beside this line. If not, a message says where it went. */
  showsHere(added: Reminder): boolean;
  placeholder?: string | undefined;
  /** Called on Escape while it is empty. */
  onLeave?: (() => void) | undefined;
}

function Reading({ when, deadline, preview, doubt }: ReadSentence): ReactNode {
  const read = when && typeof preview === 'object' ? preview : null;
  const [next] = read?.next ?? [];
  const words = [
    read && (repeats(read.rule) || read.rule.kind === 'wait') && describeRule(read.rule, read.zone, language),
    read && next && inWords(next, isAllDay(read.rule)),
    deadline && deadlineInWords(deadline),
  ];
  return <output className="muted small one-line line-reading">{!doubt && words.filter(Boolean).join(' · ')}</output>;
}

/** The line in which reminders are typed, one after another. */
export function AddLine({ showsHere, placeholder, onLeave, ...destination }: Props): ReactNode {
  const { sessionId, day } = destination;
  // All days share a draft, or what was typed in Today would be out of reach tomorrow.
  const field = { name: `line of ${sessionId ?? (day ? 'a day' : 'the Inbox')}`, sessionId };
  const text = useDraft(field);
  const request = useTyping((state) => state.request);
  const [error, setError] = useState<string>();
  const box = useRef<HTMLDivElement>(null);
  const sentence = useSentence(text, destination);
  const change = (typed: string): void => {
    changeDraft(field, () => typed);
    setError(undefined);
    if (typed === '') sentence.giveBack();
  };
  const choice = useSessionChoice(text, change, SESSIONS_OFFERED);
  const keepInView = (): void => box.current?.scrollIntoView({ block: 'nearest' });

  // biome-ignore lint/correctness/useExhaustiveDependencies: only a request is a reason to take the keys
  useEffect(() => {
    if (!request) return;
    let frame = 0;
    // A row of a list is hidden until it has been measured, and a closing dialog gives the focus back.
    const take = (): void => {
      const input = box.current?.querySelector('input');
      input?.focus();
      if (document.activeElement !== input) frame = requestAnimationFrame(take);
      else {
        if (request.text) changeDraft(field, (typed) => [typed, request.text].filter(Boolean).join(' '));
        useTyping.setState({ request: null });
      }
    };
    take();
    return () => cancelAnimationFrame(frame);
  }, [request]);

  const add = async (opensIt: boolean, chosen?: Offer): Promise<void> => {
    const adding = inTurn(sentence.add(choice.session?.id, chosen));
    // At once, so that the next item can be typed while this one is stored.
    change('');
    choice.forget();
    try {
      const added = await adding;
      sayAdded([added], showsHere(added));
      if (opensIt) showReminder(added.id, showsHere(added));
      else requestAnimationFrame(() => requestAnimationFrame(keepInView));
    } catch (failure) {
      const isFree = draftIn(field) === '';
      if (isFree) changeDraft(field, () => text);
      if (isFree && box.current) return setError(explain(failure));
      const action = {
        label: t('form.typeAgain'),
        run: () => changeDraft(field, (typed) => `${text} ${typed}`.trim()),
      };
      showToast({
        text: t('common.failed', { title: text, cause: explain(failure) }),
        error: true,
        action: isFree ? undefined : action,
      });
    }
  };
  const addLines = async (lines: string): Promise<void> => {
    const request = { ...destination, sessionId: choice.session?.id ?? sessionId, locale: reading.locale };
    const { added, unclear } = await inTurn(call('capture.addLines', { ...request, text: lines, keepsUnclear: true }));
    sayAdded(added, false);
    if (unclear.length > 0)
      showToast({ isLasting: true, text: t('form.keptUnclear', { count: unclear.length, line: unclear[0] }) });
    requestAnimationFrame(() => requestAnimationFrame(keepInView));
  };
  const onPaste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData.getData('text/plain');
    if (!/\S\s*[\r\n]\s*\S/.test(pasted)) return;
    event.preventDefault();
    orReport(addLines(pasted));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    choice.inputProps.onKeyDown(event);
    if (isForInputMethod(event) || event.isDefaultPrevented()) return;
    // Enter again answers the question, with the first of the readings.
    if (event.key === 'Enter' && !event.repeat && text.trim())
      void add(event.ctrlKey || event.metaKey, error ? sentence.offers[0] : undefined);
    if (event.key === 'Escape' && text === '') onLeave?.();
  };

  const { doubt, offers, preview, when } = sentence;
  const remark = error ?? (typeof preview === 'string' ? preview : when && preview?.wordings.map(say).join(' '));
  const givable = typeof preview === 'string' ? sentence.marked[0] : undefined;
  const focusLine = (): void => box.current?.querySelector('input')?.focus();
  const giveBack = (): void => {
    sentence.giveBack(givable);
    setError(undefined);
    focusLine();
  };
  const choose = (offer: Offer): void => {
    focusLine();
    void add(false, offer);
  };
  return (
    <div ref={box} className="add-line">
      <div className="row">
        <Plus />
        <LineInput
          className="grow"
          aria-label={t('form.line')}
          placeholder={placeholder ?? t('form.add')}
          data-undoes-acts={text === '' || undefined}
          value={text}
          marked={sentence.marked}
          {...choice.inputProps}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          onChange={change}
          onGiveBack={sentence.giveBack}
        />
        {choice.chip}
        <Reading {...sentence} />
      </div>
      {choice.list}
      {text !== '' && doubt && (
        <div className="line-remark" role={error ? 'alert' : 'status'}>
          <Readings doubt={doubt} offers={offers} isAsked={error !== undefined} onChoose={choose} />
        </div>
      )}
      {text !== '' && !doubt && remark && (
        <div className="row small line-remark" role={error ? 'alert' : 'status'}>
          <span className="grow">{remark}</span>
          {givable && (
            <Button look="chip" onPress={giveBack}>
              {t('form.giveBack')}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
