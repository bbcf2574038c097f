import { messageOf } from '../../../../../../shared/errors.ts';
import { SECOND } from '../../../../../../shared/instants.ts';
import { pick } from '../../../../../../shared/json.ts';
import { type Wording, worded } from '../../../../../../shared/locales/wording.ts';
import { stringAt } from '../../../../../../shared/session/content.ts';
import { excerpt } from '../../../../../../shared/text.ts';
import { MASK, maskSecrets } from '../../../../base/secrets.ts';
import { type FailureCode, ModelError } from '../model-route.ts';
import type { Endpoint } from './endpoint.ts';

const TOO_LONG_WORDINGS = [
  'context.{0,20}(length|size|window)', // OpenAI, DeepSeek, Mistral, llama.cpp, vLLM
  '(prompt|input)( is| token length)? too long|too many tokens|(request|input)_too_large', // Anthropic, Bedrock, Kimi
  'input token count.{0,30}exceeds', // Gemini
  'maximum prompt length', // xAI
  'exceeded model token limit|exceeds the model specification', // Kimi
  'range of input length', // Qwen
  'reduce the length of the messages', // Groq
  'prompt (exceeds max length|超长)', // GLM
];
const TOO_LONG = new RegExp(TOO_LONG_WORDINGS.join('|'), 'i');
const THINKING_REFUSED = /bound to a different conversation|invalid `signature` in `thinking`/i;
/** OpenAI answers 429 for an empty account too, where waiting does not help. Anthropic answers 400. */
const NO_CREDIT = /insufficient_quota|insufficient balance|credit balance|billing_error/i;

const ADVICE: Partial<Record<FailureCode, Wording>> = {
  AUTH: worded('models.keyRefused'),
  QUOTA: worded('models.accountNoCredit'),
  RATE_LIMIT: worded('models.serverAsksFewer'),
  SERVER: worded('models.serverHadFault'),
  NOT_FOUND: worded('models.unknownAddress'),
  CONTEXT_WINDOW_EXCEEDED: worded('models.tooLong'),
  INVALID_REQUEST: worded('models.serverRefusedRequest'),
  THINKING_REFUSED: worded('models.serverRefusedRequest'),
};

function codeFor(status: number, body: string): FailureCode {
  if (status === 402 || (status < 500 && NO_CREDIT.test(body))) return 'QUOTA';
  if (status === 401 || status === 403) return 'AUTH';
  if (status === 429) return 'RATE_LIMIT';
  if (status === 413 || (TOO_LONG.test(body) && (status < 500 || /exceed|overflow|too long/i.test(body))))
    return 'CONTEXT_WINDOW_EXCEEDED';
  if (status === 400 && THINKING_REFUSED.test(body)) return 'THINKING_REFUSED';
  if (status === 404) return 'NOT_FOUND';
  return status >= 500 || status === 408 || status === 409 ? 'SERVER' : 'INVALID_REQUEST';
}

/** `Retry-After` holds seconds or a date. */
function retryAfter(headers: Record<string, string>, now: number): number | undefined {
  const { 'retry-after': after, 'retry-after-ms': milliseconds } = headers;
  const waits = [Number(milliseconds), Number(after) * SECOND, Date.parse(after ?? '') - now];
  return waits.find(Number.isFinite);
}

/** Some servers repeat the key in their errors, and errors are logged. */
function withoutKey(text: string, { key }: Endpoint): string {
  return excerpt(maskSecrets(key.length >= 4 ? text.replaceAll(key, MASK) : text), 400);
}

function serverSays(body: string): string {
  try {
    // Gemini wraps its error in a list.
    const [json]: unknown[] = [JSON.parse(body)].flat();
    return stringAt(json, 'error', 'message') || stringAt(json, 'error') || stringAt(json, 'message') || body;
  } catch {
    return /^\s*</.test(body) ? '' : body;
  }
}

export function httpFailure(
  endpoint: Endpoint,
  response: { status: number; headers: Record<string, string>; body: string },
  now: number,
): ModelError {
  const { status, headers, body } = response;
  const code = codeFor(status, body);
  const said = withoutKey(serverSays(body), endpoint);
  const wait = retryAfter(headers, now);
  const requestId = headers['x-request-id'] ?? headers['request-id'];
  const advice = { cause: ADVICE[code] as Wording, n: status };
  return new ModelError(
    code,
    said ? worded('models.statusAndWords', { ...advice, said }) : worded('models.status', advice),
    {
      status,
      ...(wait !== undefined && { providerRetryAfterMs: Math.max(0, Math.ceil(wait)) }),
      ...(requestId && { requestId }),
    },
  );
}

/** Whatever the SDK throws, or reports inside a stream. */
export function asModelError(error: unknown, endpoint: Endpoint, now: number, midStream: boolean): ModelError {
  if (error instanceof ModelError) return error;
  const status = pick(error, 'statusCode');
  if (typeof status === 'number' && status >= 300) {
    const headers = (pick(error, 'responseHeaders') ?? {}) as Record<string, string>;
    return httpFailure(
      endpoint,
      { status, headers, body: stringAt(error, 'responseBody') || stringAt(error, 'message') },
      now,
    );
  }
  let root = error;
  while (pick(root, 'cause')) root = pick(root, 'cause');
  const cause = withoutKey(stringAt(root, 'message') || stringAt(root, 'code') || messageOf(root), endpoint);
  if (TOO_LONG.test(cause))
    return new ModelError('CONTEXT_WINDOW_EXCEEDED', worded('models.tooLongWithWords', { said: cause }));
  if (midStream) return new ModelError('TRANSPORT', worded('models.replyBrokeOff', { said: cause }));
  return new ModelError(
    'TRANSPORT',
    worded('models.couldNotReached', { host: new URL(endpoint.url).host, said: cause }),
  );
}
