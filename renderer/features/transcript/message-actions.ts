import { BellPlus, Copy, Eraser, type LucideIcon, Pencil, RefreshCw, Trash2 } from 'lucide-react';
import { t } from '../../../shared/locales/window/index.ts';
import { asQuote } from '../../../shared/quote.ts';
import { isMarkdown } from '../../../shared/session/find.ts';
import { wordsOfParts } from '../../../shared/session/part-text.ts';
import { wordsAsShown } from '../../../shared/session/shown-text.ts';
import { describeCall, readableOutput } from '../../../shared/session/tool-call.ts';
import type { Part, TranscriptItem } from '../../../shared/session/transcript.ts';
import { call } from '../../api.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { answeringAgent, useModels } from '../../stores/models.ts';
import { findSession } from '../../stores/sessions.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { setEdit, useTranscript } from '../../stores/transcript.ts';
import { useWork } from '../../stores/work.ts';
import { askToErase } from '../data/actions.ts';
import { nameOf, removeNote, typedTextOf } from './note-actions.ts';
import type { Row } from './rows.ts';
import { resend } from './version-actions.ts';

export interface MessageAction {
  id: 'remind' | 'copy' | 'edit' | 'regenerate' | 'remove' | 'erase';
  icon: LucideIcon;
  label: string;
  /** Its key, while the message has the focus. */
  key: string;
  run(): void;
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

function quoteOf(item: TranscriptItem): string {
  return 'parts' in item ? wordsAsShown(item.parts, isMarkdown(item)) : wordsOf(item);
}

/** `selected` gives the words that are selected in the message, at the moment of the act. */
export function messageActions(row: Row, selected: () => string): MessageAction[] {
  const { item, hiddenAs } = row;
  const { sessionId, items, hasLater } = useTranscript.getState();
  const session = findSession(sessionId);
  const isOpen = session !== undefined && !session.archived && item.id !== undefined;
  const isNote = item.kind === 'person' && item.isNote;
  const isTheirs = session?.source && session.source.kind !== 'dsh' && item.id?.startsWith(`${session.source.kind}:`);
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
    openDialog({ kind: 'remind-about', about: { ...nameOf(item), quote: asQuote(selected() || quoteOf(item)) } });
  const edit = (): void => setEdit(item.seq, typedTextOf(item));
  const offers: [unknown, MessageAction['id'], LucideIcon, string, () => void][] = [
    [isOpen, 'remind', BellPlus, 'R', remind],
    [true, 'copy', Copy, 'C', () => orReport(copy())],
    [isNote ? isOpen : isPrompt(item) && mayAsk, 'edit', Pencil, 'E', edit],
    [item.kind === 'reply' && mayAsk && answersLatest, 'regenerate', RefreshCw, 'G', () => orReport(resend(item.seq))],
    [isNote && isOpen, 'remove', Trash2, 'Delete', () => orReport(removeNote(item))],
    [isTheirs, 'erase', Eraser, 'Delete', () => askToErase([item, ...row.results.values()].map(nameOf))],
  ];
  return offers.flatMap(([isOffered, id, icon, key, run]) =>
    isOffered ? { id, icon, key, run, label: t(`message.${id}`) } : [],
  );
}
