export type ErrorCode =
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
  | 'internal'
  | 'log/corrupt'
  | 'log/unsupported'
  | 'log/too-large'
  | 'log/conflict'
  | 'log/invalid-append'
  | 'model/failed'
  | 'model/none'
  | 'owner/busy'
  | 'owner/closing'
  | 'owner/lost'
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
export interface Failure {
  code: ErrorCode;
  message: string;
  details?: unknown;
}

export class DogearError extends Error {
  readonly code: ErrorCode;
  readonly details: unknown;

  constructor(code: ErrorCode, message: string, options: { details?: unknown; cause?: unknown } = {}) {
    super(message, options);
    this.code = code;
    this.details = options.details;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is DogearError {
  return error instanceof DogearError && codes.includes(error.code);
}

export function toFailure(error: unknown): Failure {
  if (!(error instanceof DogearError)) return { code: 'internal', message: messageOf(error) };
  const { code, message, details } = error;
  return details === undefined ? { code, message } : { code, message, details };
}

export function fromFailure({ code, message, details }: Failure): DogearError {
  return new DogearError(code, message, { details });
}
