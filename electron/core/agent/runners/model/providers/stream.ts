import type { JSONSchema7, LanguageModelV4, LanguageModelV4CallOptions, LanguageModelV4Prompt } from '@ai-sdk/provider';
import { PRESETS } from '../../../../../../shared/agent/models.ts';
import type { JsonObject } from '../../../../../../shared/json.ts';
import { worded } from '../../../../../../shared/locales/wording.ts';
import type { Chunk } from '../../../../../../shared/session/events.ts';
import type { Clock } from '../../../../base/clock.ts';
import { ModelError, type ModelRequest } from '../model-route.ts';
import { ChunkTranslation } from './chunks.ts';
import type { Endpoint } from './endpoint.ts';
import { asModelError } from './failures.ts';
import { type Target, toPrompt } from './prompt.ts';
import { SilenceWatch } from './silence.ts';
import { ThinkingBinding } from './thinking-binding.ts';
import { withPlainSchema } from './tool-schema.ts';

/** A local server may have to load its model first. */
const SILENT_MINUTES = { hosted: 2, unknown: 2, local: 5 };

/** Servers have no code for a model that cannot see, and word it in many ways. */
const ABOUT_PICTURES = /image|vision|multi-?modal/i;
const ABOUT_ONE_PICTURE = /too large|exceed|dimension|could not process|invalid image|corrupt/i;

/** Ollama reads earlier reasoning from `reasoning`, and ignores the `reasoning_content` that the SDK writes. */
function inOllamasWords(body: JsonObject): JsonObject {
  const messages = (body.messages as JsonObject[]).map(({ reasoning_content: reasoning, ...rest }) => ({
    ...rest,
    reasoning,
  }));
  return { ...body, messages };
}

/** Each provider is loaded on first use. The key is always given, or the SDK would look for one in the environment. */
async function languageModel(
  { preset, url: baseURL, key: apiKey, fetch }: Endpoint,
  model: string,
): Promise<LanguageModelV4> {
  const settings = { baseURL, apiKey, fetch };
  if (preset === 'deepseek') return (await import('@ai-sdk/deepseek')).createDeepSeek(settings)(model);
  if (preset === 'anthropic') return (await import('@ai-sdk/anthropic')).createAnthropic(settings)(model);
  if (preset === 'openai') return (await import('@ai-sdk/openai')).createOpenAI(settings).responses(model);
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const transformRequestBody = preset === 'ollama' ? inOllamasWords : undefined;
  return createOpenAICompatible({ ...settings, name: preset, includeUsage: true, transformRequestBody })(model);
}

function callOptions(prompt: LanguageModelV4Prompt, request: ModelRequest, target: Target): LanguageModelV4CallOptions {
  const last = prompt.at(-1);
  // Anthropic caches only up to a mark; the others do so unasked.
  if (last && target.provider === 'anthropic')
    last.providerOptions = { anthropic: { cacheControl: { type: 'ephemeral' } } };
  const openai = target.provider === 'openai';
  return {
    prompt,
    tools: request.tools.map(withPlainSchema).map(({ name, description, parameters }) => ({
      type: 'function',
      name,
      description,
      inputSchema: parameters as JSONSchema7,
      ...(openai && { strict: false }),
    })),
    // OpenAI would otherwise keep the conversation on its servers.
    ...(openai && { providerOptions: { openai: { store: false } } }),
  };
}

/** One request, with no retries and no tool loop of the SDK's own. */
export async function* streamReply(
  endpoint: Endpoint,
  target: Target,
  request: ModelRequest,
  signal: AbortSignal,
  clock: Clock,
): AsyncGenerator<Chunk> {
  const thinking = target.provider === 'anthropic' ? new ThinkingBinding(request) : undefined;
  const prompt = toPrompt(request, target, thinking);
  const translation = new ChunkTranslation(thinking?.ofReplyTo(prompt));
  using silence = new SilenceWatch(clock, SILENT_MINUTES[PRESETS[endpoint.preset].where]);
  const model = await languageModel({ ...endpoint, fetch: silence.watching(endpoint.fetch) }, target.model);
  let begun = false;
  try {
    signal.throwIfAborted();
    const abortSignal = AbortSignal.any([signal, silence.signal]);
    const { stream } = await model.doStream({ ...callOptions(prompt, request, target), abortSignal });
    begun = true;
    for await (const part of stream) {
      if (part.type === 'ping') continue;

      silence.heardReply();
      yield* translation.of(part);
      if (part.type === 'finish') return;
    }
    throw new ModelError('TRANSPORT', worded('models.replyBrokeOffBefore'));
  } catch (error) {
    signal.throwIfAborted();
    const failure: ModelError = silence.signal.reason ?? asModelError(error, endpoint, clock.now(), begun);
    const said = failure.message.replaceAll(target.model, '');
    if (!request.pictures?.size || !ABOUT_PICTURES.test(said) || ABOUT_ONE_PICTURE.test(said)) throw failure;
    throw new ModelError('PICTURES_REFUSED', worded('models.refusedPictures', { model: target.model }));
  }
}
