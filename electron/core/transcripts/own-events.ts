// Tells what Dogear added to another agent's session from what was read from the source, and notes where it stands.

import { pick } from '../../../shared/json.ts';
import { pictureIdsIn } from '../../../shared/session/attachments.ts';
import { stringAt } from '../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import { isBranch, revisionIn } from '../../../shared/session/revisions.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import { crashClosers } from '../persistence/crash-repair.ts';
import { isFromSource } from './message-ids.ts';

const OF_A_TURN = /^(turn\/|step\/|tool\/(call|result)$)/;

/** Events that stay together: a whole turn, or a single event. */
export interface Addition {
  events: SessionEvent[];
  isTurn: boolean;
  /** How many of the source's messages stood before it. */
  after: number;
  /** The source's turn had ended by then. */
  isAfterTurn: boolean;
}

/** A stored log, or the end of one, taken apart. */
export interface Separated {
  additions: Addition[];
  /** The source's messages, in their order. */
  messages: { id: string; seq: number }[];
  /** The ids of the pictures in those. */
  pictures: Set<string>;
  latestTime: number;
}

export function picturesIn({ content }: Message): string[] {
  return pictureIdsIn(
    content.flatMap((block) => (pick(block, 'type') === 'tool-result' ? pick(block, 'content') : block)),
  );
}

function isDerived(event: SessionEvent): boolean {
  const revision = revisionIn(event);
  if (revision) return 'as' in revision && isBranch(revision.as);
  return event.type === 'session/title' && stringAt(event.data, 'source', 'kind') === 'provider';
}

/** A turn is the source's if its first message is. */
export function separate(events: Iterable<SessionEvent>, kind: SourceKind, startsInTurn: boolean): Separated {
  const found: Separated = { additions: [], messages: [], pictures: new Set(), latestTime: 0 };
  let isInTheirTurn = startsInTurn;
  let opening: SessionEvent[] = [];
  let ownTurn: Addition | undefined;
  const add = (some: SessionEvent[], isTurn: boolean): Addition => {
    const addition = { events: some, isTurn, after: found.messages.length, isAfterTurn: !isInTheirTurn };
    found.additions.push(addition);
    return addition;
  };
  const closeOwnTurn = (): void => {
    // They are numbered apart, since the events after a crashed turn have the numbers that they would take.
    ownTurn?.events.push(...crashClosers(ownTurn.events).map((closer) => ({ ...closer, seq: -1 })));
    ownTurn = undefined;
  };

  for (const event of events) {
    const { type, seq, time } = event;
    const message = messageIn(event);
    const isTheirs = message !== undefined && isFromSource(message, kind);
    if (isTheirs) {
      closeOwnTurn();
      isInTheirTurn ||= opening.length > 0;
      opening = [];
      found.messages.push({ id: message.id, seq });
      for (const id of picturesIn(message)) found.pictures.add(id);
      found.latestTime = Math.max(found.latestTime, time);
    } else if (type === 'turn/start') {
      closeOwnTurn();
      opening = [event];
      isInTheirTurn = false;
    } else if (isDerived(event)) continue;
    else if (opening.length > 0 && (type === 'step/start' || type === 'tool/call')) opening.push(event);
    else if (opening.length > 0 || ownTurn) {
      ownTurn ??= add(opening.splice(0), true);
      ownTurn.events.push(event);
      if (type === 'turn/end') ownTurn = undefined;
    } else if (type === 'turn/end') isInTheirTurn = false;
    else if (!OF_A_TURN.test(type)) add([event], false);
  }
  if (opening.length > 0) ownTurn = add(opening, true);
  closeOwnTurn();
  return found;
}
