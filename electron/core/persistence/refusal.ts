import { DogearError, hasCode } from '../../../shared/errors.ts';
import type { SessionEvent } from '../../../shared/session/events.ts';

export function corrupt(cause: string): DogearError {
  return new DogearError('log/corrupt', cause);
}

export function unsupported(cause: string): DogearError {
  return new DogearError('log/unsupported', cause);
}

export function tooLarge(cause: string): DogearError {
  return new DogearError('log/too-large', cause);
}

export function nameEvent(event: SessionEvent): string {
  const type = typeof event.type === 'string' ? event.type.slice(0, 80) : 'no type';
  return `event ${event.seq} (${type})`;
}

export function corruptEvent(event: SessionEvent, fault: string): DogearError {
  return corrupt(`${nameEvent(event)} ${fault}`);
}

export function isRefusal(error: unknown): error is DogearError {
  return hasCode(error, 'log/corrupt', 'log/unsupported', 'log/too-large');
}

/** The checks know the cause; this adds the place, once. */
export function placeRefusal(error: unknown, place: string): unknown {
  if (!isRefusal(error) || error.details !== undefined) return error;
  const verdict = error.code === 'log/corrupt' ? 'is damaged' : 'cannot be read';
  return new DogearError(error.code, `${place} ${verdict}: ${error.message}.`, { details: { place } });
}

export function readingAt<T>(place: () => string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw isRefusal(error) && error.details === undefined ? placeRefusal(error, place()) : error;
  }
}
