import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { askAgain, useCall } from '../../queries.ts';
import { inTurn } from '../../stores/undo.ts';
import { EditableText } from '../open-row/EditableText.tsx';
import { recordAddedNote, rewriteNote, typedTextOf } from '../transcript/note-actions.ts';

/** The list's latest notes. With none, there is a line to write the first in. */
export function ListNotes({ session: { id: sessionId, archived } }: { session: SessionSummary }): ReactNode {
  const notes = useCall('session.notes', { sessionId }, { isQuiet: true })?.filter(typedTextOf);
  const saving = (write: (text: string, before: string) => Promise<unknown>) =>
    archived
      ? undefined
      : (text: string, before: string): Promise<void> => write(text, before).then(() => askAgain('session.notes'));
  const addFirst = async (text: string): Promise<void> => {
    if (text.trim()) recordAddedNote(await inTurn(call('session.addNote', { sessionId, text })));
  };
  const common = { label: t('lists.notes'), placeholder: t('lists.addNote') };
  return (
    <div className="list-notes">
      {notes?.length === 0 && <EditableText {...common} name={`note ${sessionId}`} text="" onSave={saving(addFirst)} />}
      {notes?.map((note) => (
        <EditableText
          {...common}
          key={note.seq}
          name={`note ${sessionId} ${note.id}`}
          text={typedTextOf(note)}
          onSave={saving((text, before) =>
            rewriteNote({ sessionId, messageId: note.id ?? '', messageSeq: note.seq }, before, text),
          )}
        />
      ))}
    </div>
  );
}
