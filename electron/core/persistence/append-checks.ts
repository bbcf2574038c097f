import { DogearError } from '../../../shared/errors.ts';
import type { SessionEvent, SessionHeader } from '../../../shared/session/events.ts';
import { decodeHeaderLine, encodeHeaderLine } from './header.ts';
import { readWhole, WholeReading } from './log-reading.ts';
import { isPackedRow } from './packed-rows.ts';
import { corruptEvent, isRefusal } from './refusal.ts';

/** Refuses a header that could not be read back. */
export function checkNewHeader(header: SessionHeader): void {
  beforeWriting(header, () => readWhole(decodeHeaderLine(encodeHeaderLine(header)), []));
}

/**
 * Refuses events that are out of order, in an old shape, or that would make the log unreadable.
 * `readStored` is called only for a replacement, whose soundness depends on what came before.
 */
export function checkNewEvents(
  header: SessionHeader,
  length: number,
  events: SessionEvent[],
  readStored: () => Iterable<SessionEvent[]>,
): void {
  const earlier = events.some((event) => typeof event.surfaceOp === 'object') ? readStored() : [];
  beforeWriting(header, () => {
    const reading = new WholeReading(header);
    for (const page of earlier) for (const event of page) reading.accept(event);
    events.forEach((event, index) => {
      if (event.seq !== length + index) throw corruptEvent(event, `should be number ${length + index}`);
      if (isPackedRow(event)) throw corruptEvent(event, 'has a type that is reserved for storage');
      if (reading.accept(event) !== event) throw corruptEvent(event, 'is in an old shape');
    });
    reading.finish();
  });
}

function beforeWriting(header: SessionHeader, check: () => void): void {
  try {
    check();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    throw new DogearError('log/invalid-append', `Nothing was added to session ${header.id}: ${error.message}.`);
  }
}
