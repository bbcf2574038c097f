// What a person typed: a note, or a prompt.

import { type KeyboardEvent, type ReactNode, useCallback, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { TranscriptItem } from '../../../shared/session/transcript.ts';
import { explain } from '../../i18n.ts';
import { findSession } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { afterReads, setEdit, useTranscript } from '../../stores/transcript.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { focusSoon } from '../../ui/focus.ts';
import { isForInputMethod } from '../../ui/keys.ts';
import { Markdown } from './Markdown.tsx';
import { Message } from './Message.tsx';
import { editNote, removePicture, tickBox, typedTextOf } from './note-actions.ts';
import { Parts } from './Parts.tsx';
import type { Row } from './rows.ts';
import { resend } from './version-actions.ts';

type Person = Extract<TranscriptItem, { kind: 'person' }>;

function Editor({ item, text }: { item: Person; text: string }): ReactNode {
  const [error, setError] = useState<string>();
  const [isSaving, setIsSaving] = useState(false);
  const close = (): void => setEdit(item.seq);
  const cancel = (): void => {
    close();
    focusSoon(`.message[data-seq="${item.seq}"]`);
  };
  const save = (): void => {
    if (isSaving) return;
    setIsSaving(true);
    (item.isNote ? editNote(item, text).then(cancel) : resend(item.seq, text).then(close))
      .catch((failure: unknown) => setError(explain(failure)))
      .finally(() => setIsSaving(false));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isForInputMethod(event)) return;
    if (event.key === 'Escape') cancel();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    save();
  };
  const startAtEnd = useCallback(
    (field: HTMLTextAreaElement | null) => {
      if (useTranscript.getState().lastEdited === item.seq) field?.focus();
      field?.setSelectionRange(field.value.length, field.value.length);
    },
    [item.seq],
  );
  return (
    <div className="message-editor">
      <textarea
        ref={startAtEnd}
        className="input"
        dir="auto"
        aria-label={t(item.isNote ? 'message.editingNote' : 'message.editingPrompt')}
        value={text}
        onChange={({ target }) => setEdit(item.seq, target.value)}
        onKeyDown={onKeyDown}
      />
      {error && <Alert error>{error}</Alert>}
      <div className="row">
        <span className="grow muted small">{t(item.isNote ? 'message.keptInLog' : 'message.resendHint')}</span>
        <Button onPress={cancel}>{t('common.cancel')}</Button>
        <Button look="primary" onPress={save}>
          {t(item.isNote ? 'common.save' : 'message.resend')}
        </Button>
      </div>
    </div>
  );
}

function NoteText({ item }: { item: Person }): ReactNode {
  const stored = typedTextOf(item);
  // A tick shows at once, so that a second one right after it starts from the first.
  const [ticked, setTicked] = useState<{ text: string; writes: number }>({ text: '', writes: 0 });
  const text = ticked.writes > 0 ? ticked.text : stored;
  const tick = (offset: number): void => {
    const { text: next, saving } = tickBox(item, text, offset);
    setTicked(({ writes }) => ({ text: next, writes: writes + 1 }));
    orReport(saving.finally(() => afterReads(() => setTicked((now) => ({ ...now, writes: now.writes - 1 })))));
  };
  const isArchived = findSession(useTranscript.getState().sessionId)?.archived;
  return <Markdown text={text} isNote onTick={isArchived ? undefined : tick} />;
}

export function Typed({ row, item }: { row: Row; item: Person }): ReactNode {
  const draft = useTranscript(({ editing }) => editing.get(item.seq));
  const { seq, parts, isNote, via } = item;
  const isArchived = findSession(useTranscript.getState().sessionId)?.archived;
  const remove = isArchived ? undefined : (id: string): void => orReport(removePicture(item, id));
  const attached = <Parts seq={seq} parts={parts.filter(({ type }) => type !== 'text')} onRemovePicture={remove} />;
  return (
    <Message row={row} className={isNote ? 'note' : 'person'} label={t(isNote ? 'composer.note' : 'transcript.you')}>
      {draft !== undefined ? (
        <Editor item={item} text={draft} />
      ) : isNote ? (
        <>
          <NoteText item={item} />
          {attached}
        </>
      ) : (
        <div className="bubble">
          {via && <p className="muted small">{t(`transcript.via.${via}`)}</p>}
          <Parts seq={seq} parts={parts} />
        </div>
      )}
    </Message>
  );
}
