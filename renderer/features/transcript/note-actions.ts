// What can be done to a note. Each act goes into the window's history.

import { t } from '../../../shared/locales/window/index.ts';
import { toggleBox } from '../../../shared/markdown.ts';
import type { TranscriptItem } from '../../../shared/session/transcript.ts';
import { excerpt } from '../../../shared/text.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import { findSession } from '../../stores/sessions.ts';
import { afterReads, useTranscript } from '../../stores/transcript.ts';
import { type Act, announce, inTurn, record } from '../../stores/undo.ts';
import { focusSoon } from '../../ui/focus.ts';
import { neighbourOf } from './message-focus.ts';

export interface MessageName {
  sessionId: string;
  messageId: string;
  messageSeq?: number;
}

export function nameOf({ id = '', seq }: TranscriptItem): Required<MessageName> {
  return { sessionId: useTranscript.getState().sessionId ?? '', messageId: id, messageSeq: seq };
}

export function typedTextOf(item: TranscriptItem): string {
  return 'parts' in item ? item.parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n') : '';
}

/** Its text names the session, since that may not be the open one by the time that it is undone. */
function inSession({ sessionId }: MessageName, what: string, act: Pick<Act, 'undo' | 'redo'>): Act {
  const session = findSession(sessionId);
  const text = session ? t('undo.inSession', { what, title: titleOf(session) }) : what;
  return { ...act, text, isCurrent: () => findSession(sessionId) !== undefined };
}

async function changeText(name: MessageName, before: string, text: string): Promise<Pick<Act, 'undo' | 'redo'>> {
  await inTurn(call('note.edit', { ...name, text }));
  return {
    undo: () => call('note.edit', { ...name, text: before, ifText: text }),
    redo: () => call('note.edit', { ...name, text, ifText: before }),
  };
}

export function recordAddedNote(name: MessageName): void {
  record(
    inSession(name, t('undo.noteAdded'), {
      undo: () => call('note.delete', name),
      redo: () => call('note.undelete', name),
    }),
  );
}

/** For a note above a list. One that is left empty is removed. */
export async function rewriteNote(name: MessageName, before: string, text: string): Promise<void> {
  if (text.trim()) return record(inSession(name, t('message.edited'), await changeText(name, before, text)));
  const redo = (): Promise<unknown> => call('note.delete', name);
  await inTurn(redo());
  announce(inSession(name, t('message.removed'), { undo: () => call('note.undelete', name), redo }), 'undo');
}

export async function editNote(item: TranscriptItem, text: string): Promise<void> {
  const name = nameOf(item);
  if (text !== typedTextOf(item))
    announce(inSession(name, t('message.edited'), await changeText(name, typedTextOf(item), text)), 'undo');
}

/** Gives the text with the first box after `offset` ticked or cleared, at once, and the saving of it. */
export function tickBox(item: TranscriptItem, before: string, offset: number): { text: string; saving: Promise<void> } {
  const name = nameOf(item);
  const { text, wasTicked, words } = toggleBox(before, offset);
  const what = t(wasTicked ? 'undo.unticked' : 'undo.ticked', { words: excerpt(words, 60) });
  return { text, saving: inTurn(changeText(name, before, text).then((act) => record(inSession(name, what, act)))) };
}

export async function removeNote(item: TranscriptItem): Promise<void> {
  const name = nameOf(item);
  const neighbour = neighbourOf(item.seq);
  const redo = (): Promise<unknown> => call('note.delete', name);
  await inTurn(redo());
  const undo = async (): Promise<void> => {
    await call('note.undelete', name);
    if (useTranscript.getState().sessionId === name.sessionId)
      afterReads(() => focusSoon(`.message[data-seq="${item.seq}"]`));
  };
  announce(inSession(name, t('message.removed'), { undo, redo }), 'undo', t('message.removedAndKept'));
  // Not the message box, where the key for undo would undo typing.
  focusSoon(neighbour === undefined ? '.toast:last-child button' : `.message[data-seq="${neighbour}"]`);
}

/** A note that has nothing else goes with its picture. */
export async function removePicture(item: TranscriptItem, id: string): Promise<void> {
  if ('parts' in item && item.parts.every((part) => part.type === 'attachment' && part.imageId === id))
    return removeNote(item);
  const name = nameOf(item);
  const show = (isShown: boolean): Promise<unknown> => call('note.setPicture', { ...name, id, isShown });
  await inTurn(show(false));
  announce(inSession(name, t('picture.removed'), { undo: () => show(true), redo: () => show(false) }), 'undo');
}
