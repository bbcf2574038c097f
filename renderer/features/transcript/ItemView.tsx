import { t } from 'i18next';
import { Puzzle, Repeat, Shrink, Undo2, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { isRealTime } from '../../../shared/instants.ts';
import { Time } from '../../ui/Time.tsx';
import { DeliveredCard } from './DeliveredCard.tsx';
import { Fold } from './Fold.tsx';
import { PlainParts, ReplyParts } from './Parts.tsx';
import { TurnEnd } from './TurnEnd.tsx';
import type { ReminderItem, Row } from './tool-pairs.ts';

function cardsOf({ seq, cards, time }: ReminderItem): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: a stored message never changes
  return cards.map((card, index) => <DeliveredCard key={`${seq} ${index}`} card={card} deliveredAt={time} />);
}

export function ItemView({
  item,
  results,
  tokens,
  earlier,
  hidden,
  onRetry,
}: Row & { onRetry?: () => void }): ReactNode {
  const id = String(item.seq);
  if (hidden) {
    return (
      <Fold id={`hidden ${id}`} icon={Undo2} label={t(`transcript.hidden.${hidden.as}`)}>
        {hidden.rows.map((row) => !row.shownWithCall && <ItemView key={row.item.seq} {...row} />)}
      </Fold>
    );
  }
  switch (item.kind) {
    case 'person':
      return (
        <article className="person" aria-label={t('transcript.you')}>
          <div className="bubble">
            <PlainParts parts={item.parts} />
          </div>
          <span className="muted small">
            {item.via && `${t(`transcript.via.${item.via}`)} · `}
            {isRealTime(item.time) && <Time at={item.time} />}
          </span>
        </article>
      );
    case 'reply':
      return (
        <article className="reply" aria-label={t('transcript.assistant')}>
          <ReplyParts id={id} parts={item.parts} results={results} />
          {item.interrupted && <p className="muted small">{t('transcript.cutShort')}</p>}
        </article>
      );
    case 'reminder':
      return (
        <>
          {earlier && (
            <Fold id={`before ${id}`} icon={Repeat} label={t('transcript.earlierTimes', { count: earlier.length })}>
              {earlier.map(cardsOf)}
            </Fold>
          )}
          {cardsOf(item)}
        </>
      );
    case 'tool-result':
      return (
        <Fold id={id} icon={Wrench} label={t('transcript.toolResult')} failed={item.failed && !item.refusal}>
          <PlainParts parts={item.parts} />
        </Fold>
      );
    case 'context':
      return (
        <Fold id={id} icon={Puzzle} label={t('transcript.context', { origin: item.origin })}>
          <PlainParts parts={item.parts} />
        </Fold>
      );
    case 'summary':
      return (
        <Fold id={id} icon={Shrink} label={t('transcript.summary')}>
          <PlainParts parts={item.parts} />
        </Fold>
      );
    case 'turn-end':
      return <TurnEnd outcome={item.outcome} tokens={tokens} onRetry={onRetry} />;
  }
}
