import { GitBranch, History, Layers, Puzzle, Repeat, Shrink, Undo2, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { titleFrom } from '../../../shared/quote.ts';
import { wordsOfParts } from '../../../shared/session/part-text.ts';
import type { HiddenAs } from '../../../shared/session/revisions.ts';
import { describeCall } from '../../../shared/session/tool-call.ts';
import { type Revealing, useSelectedSession } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button, onFirstClick } from '../../ui/Button.tsx';
import { DeliveredCard } from './DeliveredCard.tsx';
import { Fold } from './Fold.tsx';
import { Message } from './Message.tsx';
import { Parts, ReplyParts } from './Parts.tsx';
import { callsIn, holds, type Row } from './rows.ts';
import { Output, toolName, withinProject } from './ToolCall.tsx';
import { TurnEnd } from './TurnEnd.tsx';
import { Typed } from './Typed.tsx';
import { chooseVersion } from './version-actions.ts';

interface Props {
  row: Row;
  onRetry?: (() => void) | undefined;
}

/** The latest call is named, since in a run that is under way it is what is happening. */
function summaryOfCalls(rows: Row[]): { label: string; line: string; state: string | undefined } {
  const calls = rows.flatMap(callsIn);
  const { name = '', text = '' } = calls.at(-1) ?? {};
  const results = rows.flatMap((row) => [...row.results.values()]);
  const failed = results.filter((result) => result.failed && !result.refusal).length;
  const refused = results.filter(({ refusal }) => refusal).length;
  const states = [
    failed > 0 && t('transcript.callsFailed', { count: failed }),
    refused > 0 && t('transcript.callsRefused', { count: refused }),
  ];
  return {
    label: t('transcript.calls', { count: calls.length }),
    line: `… ${toolName(name)} ${withinProject(describeCall(name, text).line)}`,
    state: states.filter(Boolean).join(' · ') || undefined,
  };
}

/** Tells them apart: branches by their first prompt, and versions by their last reply, since their prompts may be the same. */
function startOf(of: HiddenAs, rows: Row[]): string {
  const prompt = of === 'replaced' ? undefined : rows.find((row) => row.item.kind === 'person');
  const { item } = prompt ?? rows.findLast((row) => row.item.kind === 'reply') ?? (rows[0] as Row);
  return 'parts' in item ? titleFrom(wordsOfParts(item.parts)) : '';
}

function UseVersion({ seq }: { seq: number }): ReactNode {
  return (
    !useSelectedSession()?.archived && (
      <Button look="chip" onClick={onFirstClick(() => orReport(chooseVersion(seq)))}>
        {t('message.useVersion')}
      </Button>
    )
  );
}

function Folded({ seq, of, rows }: NonNullable<Row['fold']> & { seq: number }): ReactNode {
  const head =
    of === 'calls'
      ? { icon: Layers, ...summaryOfCalls(rows) }
      : of === 'repeats'
        ? { icon: Repeat, label: t('transcript.earlierTimes', { count: rows.length }) }
        : {
            icon: of === 'replaced' ? History : of === 'branch' ? GitBranch : Undo2,
            label: t(`transcript.hidden.${of === 'removed' ? 'taken-back' : of}`),
            about: startOf(of, rows),
          };
  return (
    <Fold
      id={`${of} ${seq}`}
      {...head}
      aside={of === 'replaced' && <UseVersion seq={seq} />}
      holds={(sought) => rows.some((row) => holds(row, sought.seq))}
    >
      {rows.map((row) => (
        <ItemView key={row.item.seq} row={row} />
      ))}
    </Fold>
  );
}

function Item({ row, onRetry }: Props): ReactNode {
  const { item, results, tokens } = row;
  const { seq } = item;
  const fold = { id: String(seq), holds: (sought: Revealing) => sought.seq === seq };
  switch (item.kind) {
    case 'person':
      return <Typed row={row} item={item} />;
    case 'reply': {
      const says = item.parts.some(({ type }) => type === 'text' || type === 'attachment');
      return (
        <Message row={row} className="reply" label={says ? t('transcript.assistant') : undefined}>
          <ReplyParts seq={seq} parts={item.parts} results={results} />
          {item.interrupted && <p className="muted small">{t('transcript.cutShort')}</p>}
        </Message>
      );
    }
    case 'reminder':
      return (
        <Message row={row} className="cards">
          {item.cards.map((card, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a stored message never changes
            <DeliveredCard key={index} card={card} deliveredAt={item.time} />
          ))}
        </Message>
      );
    case 'tool-result':
      return (
        <Message row={row} className="aside">
          <Fold {...fold} icon={Wrench} label={t('transcript.toolResult')} failed={item.failed && !item.refusal}>
            <Output result={item} />
          </Fold>
        </Message>
      );
    case 'context':
    case 'summary': {
      const label = item.kind === 'context' ? contextLabel(item.origin) : t('transcript.summary');
      return (
        <Message row={row} className="aside">
          <Fold {...fold} icon={item.kind === 'context' ? Puzzle : Shrink} label={label}>
            <Parts seq={seq} parts={item.parts} />
          </Fold>
        </Message>
      );
    }
    case 'turn-end':
      return <TurnEnd outcome={item.outcome} tokens={tokens} onRetry={onRetry} />;
  }
}

export function ItemView(props: Props): ReactNode {
  const { item, fold } = props.row;
  return (
    <>
      {fold && <Folded seq={item.seq} {...fold} />}
      {(!fold || fold.of === 'repeats') && <Item {...props} />}
    </>
  );
}

const KNOWN_ORIGINS = [
  'attachment',
  'command output',
  'context',
  'instructions',
  'notification',
  'subagent',
  'summary',
] as const;

function contextLabel(origin: string): string {
  const known = KNOWN_ORIGINS.find((name) => name === origin);
  return known ? t(`transcript.origins.${known}`) : t('transcript.context', { origin });
}
