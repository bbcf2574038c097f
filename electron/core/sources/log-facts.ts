import type { Wording } from '../../../shared/locales/wording.ts';
import { previewOf, titleIn } from '../../../shared/session/content.ts';
import type { SessionEvent, SessionHeader } from '../../../shared/session/events.ts';
import { InboxFold } from '../../../shared/session/inbox.ts';
import type { Inbox } from '../../../shared/session/summary.ts';
import type { LogEvidence } from '../activity/evidence.ts';
import type { Manifest } from '../originals/original.ts';
import { openTurnAfter } from '../persistence/backend.ts';
import { WholeReading } from '../persistence/log-reading.ts';
import { TurnWatcher } from '../transcripts/latest-turn.ts';
import type { GitFacts } from '../transcripts/transcript.ts';

import type { Progress } from './import-rows.ts';
import { Position } from './position.ts';
import type { TailCounts } from './source-tail.ts';

export interface Facts {
  length: number;
  openTurnAt: number | null;
  title: string | null;
  preview: string;
  updatedAt: number;
}

/** What reading a source comes to. Only `stored` has anything for the writer to reveal. */
export interface Outcome {
  sessionId: string;
  title: string | null;
  generation: number;
  warnings: Wording[];
  /** The source's own, for its side files. */
  notes: unknown;
  /** Whether the source has archived it, if the session itself says. */
  archived?: boolean | undefined;
  /** How many records were of kinds that Dogear does not know. */
  passedOver?: number | undefined;
  stored?: Stored;
}

export interface Stored extends Facts {
  /** No message before this event is new. */
  from: number;
  hasChanged: boolean;
  sourceTail: TailCounts;
  /** How many of the new messages a person typed. */
  typed: number;
  /** When the turn that is open in the source was last seen to move. */
  turnActiveAt: number | null;
  evidence: LogEvidence;
  /** No call waits for its result, so the messages that have waited can join the log. */
  isBetweenSteps: boolean;
  inbox?: Inbox | string;
  progress?: Progress;
  reading?: OriginalReading;
}

/** What comes with a transcript that was read from an original. */
export interface OriginalReading {
  manifest: Manifest;
  version: number;
  /** Of the file that the agent would resume. */
  path: string;
  laterIds: string[];
  git: GitFacts | undefined;
  /** The stored events from this one on are replaced. */
  keptUpTo: number;
  hasNewHeader: boolean;
  /** Words that were on show are not any more. */
  hasReplaced: boolean;
  unusedPictures: string[];
}

/** Checks a whole log, event by event, and gathers what the session list and the agent need of it. */
export class LogFacts {
  readonly reading: WholeReading;
  readonly inbox: InboxFold;
  readonly position = new Position();
  readonly turns = new TurnWatcher();
  readonly facts: Facts;

  constructor(header: SessionHeader) {
    this.reading = new WholeReading(header);
    this.inbox = new InboxFold(header);
    this.facts = { length: 0, openTurnAt: null, title: null, preview: '', updatedAt: header.createdAt };
  }

  accept(stored: SessionEvent): void {
    this.note(this.reading.accept(stored));
  }

  /** For an event that `reading` has accepted. */
  note(event: SessionEvent): void {
    const { facts } = this;
    facts.length++;
    // The reading holds back its refusal of a bad time until it finishes.
    if (typeof event.time === 'number') facts.updatedAt = Math.max(facts.updatedAt, event.time);
    if (event.type === 'assistant/chunk') return;
    this.inbox.observe(event);
    this.position.observe(event);
    this.turns.observe(event);
    facts.openTurnAt = openTurnAfter([event], facts.openTurnAt);
    facts.title = titleIn(event) ?? facts.title;
    facts.preview ||= previewOf(event);
  }
}
