import { t } from 'i18next';
import { ArrowUp } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { call } from '../../api.ts';
import { changeDraft, useDraft } from '../../stores/drafts.ts';
import { orReport } from '../../stores/toasts.ts';
import { IconButton } from '../../ui/Button.tsx';

export function NoteBox({ sessionId }: { sessionId: string }): ReactNode {
  const text = useDraft(sessionId);
  const blank = text.trim() === '';

  const send = (): void => {
    if (blank) return;
    changeDraft(sessionId, () => '');
    const saving = call('session.addNote', { sessionId, text });
    saving.catch(() => changeDraft(sessionId, (typedSince) => text + typedSince));
    orReport(saving);
  };
  const sendOnEnter = (event: KeyboardEvent): void => {
    // An input method uses Enter to pick a word.
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  };
  return (
    <div className="note-box">
      <textarea
        className="input"
        dir="auto"
        aria-label={t('transcript.note')}
        placeholder={t('transcript.notePrompt')}
        value={text}
        onChange={({ target }) => changeDraft(sessionId, () => target.value)}
        onKeyDown={sendOnEnter}
      />
      <IconButton look="primary" icon={ArrowUp} label={t('transcript.addNote')} isDisabled={blank} onPress={send} />
    </div>
  );
}
