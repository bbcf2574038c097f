import {
  type HasWording,
  inEnglish,
  isWording,
  verbatim,
  type Wording,
  type Words,
  wordingIn,
} from './locales/wording.ts';

export type ErrorCode =
  | 'agent/failed'
  | 'api/invalid-arguments'
  | 'api/unknown-call'
  | 'api/forbidden'
  | 'backup/unusable'
  | 'calendar/unreadable'
  | 'cli/ambiguous'
  | 'cli/usage'
  | 'file/unreadable'
  | 'file/unwritable'
  | 'import/diverged'
  | 'import/nothing-found'
  | 'import/other-kind'
  | 'internal'
  | 'log/corrupt'
  | 'log/unsupported'
  | 'log/too-large'
  | 'log/conflict'
  | 'log/invalid-append'
  | 'model/failed'
  | 'model/none'
  | 'owner/blocked'
  | 'owner/busy'
  | 'owner/closing'
  | 'owner/lost'
  | 'phone/failed'
  | 'sync/failed'
  | 'sync/unreachable'
  | 'sync/untrusted'
  | 'schedule/damaged'
  | 'schedule/invalid-rule'
  | 'schedule/not-found'
  | 'schedule/stale'
  | 'schedule/wrong-status'
  | 'session/not-found'
  | 'session/not-pending'
  | 'session/not-resumable'
  | 'store/damaged'
  | 'store/newer-schema'
  | 'store/unwritable'
  | 'tools/failed'
  | 'workspace/session-active'
  | 'workspace/session-archived'
  | 'workspace/session-open'
  | 'workspace/stop-failed';

/** An error as it crosses a thread, a socket or standard output. */
export interface Failure extends HasWording {
  code: ErrorCode;
  message: string;
  details?: unknown;
}

/** An error that can be said in any language. Its `message` is the English. */
export class WordedError extends Error {
  readonly wording: Wording;

  constructor(wording: Wording, options?: ErrorOptions) {
    super(inEnglish(wording), options);
    this.wording = wording;
  }
}

export class DogearError extends WordedError {
  readonly code: ErrorCode;
  readonly details: unknown;

  constructor(code: ErrorCode, wording: Wording, options: { details?: unknown; cause?: unknown } = {}) {
    super(wording, options);
    this.code = code;
    this.details = options.details;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function wordsOf(error: unknown): Words {
  return error instanceof WordedError ? error.wording : messageOf(error);
}

export function failureOf(code: ErrorCode, words: Words): Failure {
  return { code, ...asMessage(words) };
}

export function asMessage(words: Words): { message: string } & HasWording {
  return { message: inEnglish(words), ...wordingIn(words) };
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is DogearError {
  return error instanceof DogearError && codes.includes(error.code);
}

export function toFailure(error: unknown): Failure {
  if (!(error instanceof DogearError)) return failureOf('internal', wordsOf(error));
  const { code, message, wording, details } = error;
  return { code, message, wording, ...(details !== undefined && { details }) };
}

export function fromFailure({ code, message, wording, details }: Failure): DogearError {
  return new DogearError(code, isWording(wording) ? wording : verbatim(message), { details });
}
