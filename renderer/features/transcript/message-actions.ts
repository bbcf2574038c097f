import { t } from 'i18next';
import { BellPlus, Copy, type LucideIcon, Pencil, RefreshCw, Trash2 } from 'lucide-react';
import { asQuote } from '../../../shared/quote.ts';
import { wordsOfParts } from '../../../shared/session/part-text.ts';
import { describeCall, readableOutput } from '../../../shared/session/tool-call.ts';
import type { Part, TranscriptItem } from '../../../shared/session/transcript.ts';
import { call } from '../../api.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { answeringAgent, useModels } from '../../stores/models.ts';
import { findSession } from '../../stores/sessions.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { afterReads, goToEnd, useTranscript } from '../../stores/transcript.ts';
import { useWork } from '../../stores/work.ts';
import { focusSoon } from '../../ui/focus.ts';
import { neighbourOf } from './message-focus.ts';
import type { Row } from './rows.ts';

export interface MessageAction {
  id: 'remind' | 'copy' | 'edit' | 'regenerate' | 'remove';
  icon: LucideIcon;
  label: string;
  /** Its key, while the message has the focus. */
  key: string;
  run(): void;
}

function nameOf({ id = '', seq }: TranscriptItem): { sessionId: string; messageId: string; messageSeq: number } {
  return { sessionId: useTranscript.getState().sessionId ?? '', messageId: id, messageSeq: seq };
}

function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

function outputAsMarkdown(parts: Part[]): string[] {
  return parts.flatMap((part) => ('text' in part ? fenced(readableOutput(part.text)) : []));
}

function asMarkdown({ item, results }: Row): string {
  if (item.kind === 'tool-result') return outputAsMarkdown(item.parts).join('\n\n');
  if (!('parts' in item) || item.parts.some(({ type }) => type === 'text')) return wordsOf(item);
  const blocks = item.parts.flatMap((part) => {
    if (part.type !== 'tool-call') return [];
    const shown = describeCall(part.name, part.text).sections.map((section) =>
      section.type === 'field'
        ? `${section.name}: ${section.text}`
        : fenced(section.text, section.type === 'diff' ? 'diff' : section.language),
    );
    return [...shown, ...outputAsMarkdown(results.get(part.callId)?.parts ?? [])];
  });
  return blocks.join('\n\n') || wordsOf(item);
}

function wordsOf(item: TranscriptItem): string {
  if (item.kind === 'reminder')
    return item.cards
      .flatMap(({ title, text }) => [title, text])
      .filter(Boolean)
      .join('\n\n');
  return 'parts' in item ? wordsOfParts(item.parts) : '';
}

export function typedTextOf(item: TranscriptItem): string {
  return 'parts' in item ? item.parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n') : '';
}

function offerUndo(text: string, undo: () => Promise<unknown>): void {
  showToast({
    topic: 'note',
    text,
    action: { label: t('common.undo'), undoes: () => true, run: () => orReport(undo()) },
  });
}

export function writeNote(item: TranscriptItem, text: string): Promise<unknown> {
  return call('note.edit', { ...nameOf(item), text });
}

export async function editNote(item: TranscriptItem, text: string): Promise<void> {
  const [name, before] = [nameOf(item), typedTextOf(item)];
  if (text === before) return;
  await writeNote(item, text);
  offerUndo(t('message.edited'), () => call('note.edit', { ...name, text: before }));
}

async function removeNote(item: TranscriptItem): Promise<void> {
  const name = nameOf(item);
  const neighbour = neighbourOf(item.seq);
  await call('note.delete', name);
  offerUndo(t('message.removed'), async () => {
    await call('note.undelete', name);
    if (useTranscript.getState().sessionId === name.sessionId)
      afterReads(() => focusSoon(`.message[data-seq="${item.seq}"]`));
  });
  // Not the message box, where the key for undo would undo typing.
  focusSoon(neighbour === undefined ? '.toast:last-child button' : `.message[data-seq="${neighbour}"]`);
}

export async function resend({ seq }: TranscriptItem, text?: string): Promise<void> {
  await call('session.resend', { sessionId: useTranscript.getState().sessionId ?? '', seq, text });
  goToEnd();
  focusSoon('.composer textarea');
}

/** `selected` gives the words that are selected in the message, at the moment of the act. */
export function messageActions(row: Row, selected: () => string): MessageAction[] {
  const { item, hiddenAs } = row;
  const { sessionId, items, hasLater } = useTranscript.getState();
  const session = findSession(sessionId);
  const isOpen = session !== undefined && !session.archived && item.id !== undefined;
  const isNote = item.kind === 'person' && item.isNote;
  const isPrompt = (some: TranscriptItem): boolean => some.kind === 'person' && !some.isNote && !some.via;
  const isAtRest = !session?.runningInSource && !useWork.getState().bySession.get(sessionId ?? '')?.running;
  const isModels = useModels.getState().connections.length > 0 && !answeringAgent(useModels.getState(), session);
  const mayAsk = isOpen && !hiddenAs && isAtRest && isModels;
  const opener = items.findLast((some) => isPrompt(some) || (some.kind === 'reminder' && some.cards[0]?.asks));
  const answersLatest = !hasLater && (!opener || (isPrompt(opener) && opener.seq < item.seq));
  const copy = async (): Promise<void> => {
    await call('shell.copy', { text: selected() || asMarkdown(row) });
    showToast({ topic: 'copied', text: t('transcript.copied') });
  };
  const remind = (): void =>
    openDialog({ kind: 'remind-about', about: { ...nameOf(item), quote: asQuote(selected() || wordsOf(item)) } });
  const edit = (): void => useTranscript.setState({ editing: { seq: item.seq, text: typedTextOf(item) } });
  const offers: [unknown, MessageAction['id'], LucideIcon, string, () => void][] = [
    [isOpen, 'remind', BellPlus, 'R', remind],
    [true, 'copy', Copy, 'C', () => orReport(copy())],
    [isNote ? isOpen : isPrompt(item) && mayAsk, 'edit', Pencil, 'E', edit],
    [item.kind === 'reply' && mayAsk && answersLatest, 'regenerate', RefreshCw, 'G', () => orReport(resend(item))],
    [isNote && isOpen, 'remove', Trash2, 'Delete', () => orReport(removeNote(item))],
  ];
  return offers.flatMap(([isOffered, id, icon, key, run]) =>
    isOffered ? { id, icon, key, run, label: t(`message.${id}`) } : [],
  );
}
