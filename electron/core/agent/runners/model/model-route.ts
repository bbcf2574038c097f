import { WordedError } from '../../../../../shared/errors.ts';
import type { Wording } from '../../../../../shared/locales/wording.ts';
import type { Chunk, Message, ModelFailure, ToolDefinition } from '../../../../../shared/session/events.ts';

export interface Picture {
  mediaType: string;
  base64: string;
}

export interface ModelRequest {
  system: string;
  messages: Message[];
  tools: ToolDefinition[];
  /** Those of the messages' pictures that are sent, by id. The others are only named. */
  pictures?: ReadonlyMap<string, Picture>;
  /** The server has refused the earlier replies' thinking. */
  withoutThinking?: boolean;
}

/** One model, in the log's own terms. Provider formats appear only behind `stream`. */
export interface ModelRoute {
  provider: string;
  model: string;
  /** Lowered when the server refuses a request as too long. */
  contextWindow: number;
  /** A lowered context has worked, so later turns start from it. */
  keepContextWindow(): void;
  /** True until the model has refused one. */
  takesPictures: boolean;
  /** It has, so later turns send none. */
  dropPictures(): void;
  /** Ends with a `finish` chunk, or throws. */
  stream(request: ModelRequest, signal: AbortSignal): AsyncIterable<Chunk>;
}

const PASSING = ['RATE_LIMIT', 'SERVER', 'TIMEOUT', 'TRANSPORT', 'EMPTY_RESPONSE'] as const;

export type FailureCode =
  | (typeof PASSING)[number]
  | 'AUTH'
  | 'QUOTA'
  | 'NOT_FOUND'
  | 'CONTEXT_WINDOW_EXCEEDED'
  | 'INVALID_REQUEST'
  | 'THINKING_REFUSED'
  | 'PICTURES_REFUSED'
  | 'REFUSED'
  | 'TOO_LONG'
  | 'NO_MODEL'
  | 'STEP_LIMIT'
  | 'UNAPPROVED';

/** Ends a turn with a structured error. */
export class ModelError extends WordedError {
  readonly failure: ModelFailure;

  constructor(code: FailureCode, wording: Wording, more: Partial<ModelFailure> = {}) {
    super(wording);
    this.failure = { message: this.message, code, ...more, wording };
  }

  get mayPass(): boolean {
    return PASSING.some((code) => code === this.failure.code);
  }
}
