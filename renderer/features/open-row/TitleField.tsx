import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { fitTitle } from '../../../shared/schedule/sentence/items.ts';
import { call } from '../../api.ts';
import { reading } from '../../i18n.ts';
import { Button } from '../../ui/Button.tsx';
import { isCovered } from '../../ui/focus.ts';
import { isForInputMethod } from '../../ui/keys.ts';
import { type Edit, edit } from '../reminders/actions.ts';
import { type Offer, offersOf } from '../reminders/offers.ts';
import { doubtAbout, Readings } from '../reminders/Readings.tsx';
import { usePreview } from '../reminders/use-preview.ts';
import { LineInput } from '../typing/LineInput.tsx';
import { splitLine, useGivenBack } from '../typing/use-sentence.ts';
import { FieldError } from './FieldError.tsx';
import { timeEdit } from './typed-time.ts';
import { useSavedField } from './use-saved-field.ts';

/** Words of a time, a deadline or a list that are typed into the title are taken as those. What it already says is not. */
export function TitleField({ reminder, onClose }: { reminder: Reminder; onClose(): void }): ReactNode {
  const [givenBack, giveBack] = useGivenBack();
  const notTime = [...givenBack, reminder.title];
  const chosen = useRef<Offer>(undefined);
  const withTitle = ({ title, text }: { title: string; text?: string }): Edit => ({
    title: title || reminder.title,
    ...(text && { text: [reminder.text, text].filter(Boolean).join('\n\n'), textWas: reminder.text }),
  });
  const write = async (line: string, _before: string, isLeaving: boolean): Promise<void> => {
    if (!line.trim()) return;
    const asPlainTitle = (): Promise<void> => edit(reminder, withTitle(fitTitle(line.trim())));
    // With the field gone, nobody has seen which words would be taken.
    if (isLeaving) return asPlainTitle();
    const sentence = await splitLine(line, notTime);
    const { doubt, sessionId, marks } = sentence;
    const offer = sentence.readings?.find((one) => one.line === chosen.current?.line);
    chosen.current = undefined;
    if (doubt && !offer) throw new Error(doubtAbout(doubt));
    if (!offer && marks.length === 0) return asPlainTitle();
    const meant = offer ?? sentence;
    const { nag, warn, deadline } = meant;
    const changes = { ...withTitle(meant), ...timeEdit(meant, reminder), nag, warn, deadline };
    return edit(reminder, changes, sessionId ? [{ type: 'move', sessionId }] : []);
  };
  const field = useSavedField(`title ${reminder.id}`, reminder.title, write);
  const { text, error, type, save } = field;
  const answer = usePreview(text === reminder.title ? '' : text, ['title', notTime], async () => {
    const sentence = await splitLine(text, notTime);
    const offers = await offersOf(sentence.readings, (meant) =>
      call('reminder.preview', {
        id: reminder.id,
        zone: reminder.zone ?? undefined,
        ...timeEdit(meant, reminder),
        ...reading,
      }),
    );
    return { ...sentence, offers };
  });
  const read = typeof answer === 'object' ? answer : null;

  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let frame = 0;
    // A row that has just scrolled in is hidden until it has been measured.
    const focus = (): void => {
      const input = box.current?.querySelector('input');
      input?.focus({ preventScroll: true });
      if (document.activeElement !== input && !isCovered()) frame = requestAnimationFrame(focus);
    };
    focus();
    return () => cancelAnimationFrame(frame);
  }, []);

  const saveAndClose = (offer?: Offer): void => {
    chosen.current = offer;
    void save().then((isStored) => isStored && onClose());
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if ((event.key !== 'Enter' && event.key !== 'Escape') || isForInputMethod(event)) return;
    event.preventDefault();
    // A second Escape leaves although the time was refused, and keeps the words as the title.
    if (event.key === 'Escape' && error) onClose();
    else saveAndClose(error ? read?.offers[0] : undefined);
  };
  const givable = error && read?.marked[0];
  const focusTitle = (): void => box.current?.querySelector('input')?.focus();
  const keepInTitle = (): void => {
    giveBack(givable);
    type(text);
    focusTitle();
  };
  return (
    <div ref={box} className="grow title-field">
      <LineInput
        aria-label={t('sessions.title')}
        data-undoes-acts={text === reminder.title || undefined}
        value={text}
        marked={read?.marked ?? []}
        onChange={type}
        onGiveBack={giveBack}
        onKeyDown={onKeyDown}
        onBlur={() => error || void save()}
      />
      {read?.doubt && !field.choose ? (
        <div role={error ? 'alert' : 'status'}>
          <Readings doubt={read.doubt} offers={read.offers} isAsked={error !== undefined} onChoose={saveAndClose} />
        </div>
      ) : (
        <FieldError field={field} onChosen={focusTitle}>
          {givable && (
            <Button look="chip" onPress={keepInTitle}>
              {t('form.giveBack')}
            </Button>
          )}
        </FieldError>
      )}
    </div>
  );
}
