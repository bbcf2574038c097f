// What a person typed: a note, or a prompt.
import { t } from 'i18next';
import { type KeyboardEvent, type ReactNode, useCallback, useState } from 'react';
import type { TranscriptItem } from '../../../shared/session/transcript.ts';
import { explain } from '../../i18n.ts';
import { findSession } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { afterReads, useTranscript } from '../../stores/transcript.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { focusSoon } from '../../ui/focus.ts';
import { isForInputMethod } from '../../ui/keys.ts';
import { Markdown } from './Markdown.tsx';
import { Message } from './Message.tsx';
import { editNote, resend, typedTextOf, writeNote } from './message-actions.ts';
import { Parts } from './Parts.tsx';
import type { Row } from './rows.ts';

type Person = Extract<TranscriptItem, { kind: 'person' }>;

function Editor({ item, text }: { item: Person; text: string }): ReactNode {
  const [error, setError] = useState<string>();
  const [isSaving, setIsSaving] = useState(false);
  const close = (): void => useTranscript.setState({ editing: null });
  const cancel = (): void => {
    close();
    focusSoon(`.message[data-seq="${item.seq}"]`);
  };
  const save = (): void => {
    if (isSaving) return;
    setIsSaving(true);
    (item.isNote ? editNote(item, text).then(cancel) : resend(item, text).then(close))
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
  const startAtEnd = useCallback((field: HTMLTextAreaElement | null) => {
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
  }, []);
  return (
    <div className="message-editor">
      <textarea
        ref={startAtEnd}
        className="input"
        dir="auto"
        aria-label={t(item.isNote ? 'message.editingNote' : 'message.editingPrompt')}
        value={text}
        onChange={({ target }) => useTranscript.setState({ editing: { seq: item.seq, text: target.value } })}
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
    const next =
      text.slice(0, offset) +
      text.slice(offset).replace(/\[([ \txX])\]/, (_, mark: string) => (mark.trim() ? '[ ]' : '[x]'));
    setTicked(({ writes }) => ({ text: next, writes: writes + 1 }));
    orReport(
      writeNote(item, next).finally(() => afterReads(() => setTicked((now) => ({ ...now, writes: now.writes - 1 })))),
    );
  };
  const isArchived = findSession(useTranscript.getState().sessionId)?.archived;
  return <Markdown text={text} isNote onTick={isArchived ? undefined : tick} />;
}

export function Typed({ row, item }: { row: Row; item: Person }): ReactNode {
  const draft = useTranscript(({ editing }) => (editing?.seq === item.seq ? editing.text : undefined));
  const { seq, parts, isNote, via } = item;
  const attached = <Parts seq={seq} parts={parts.filter(({ type }) => type !== 'text')} />;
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
