import type { JsonObject } from '../../../../shared/json.ts';
import { withSpilled } from '../../transcripts/side-files.ts';
import type { Block, ContextLabel, Entry, Kept } from '../../transcripts/transcript.ts';
import {
  asJsonText,
  asObject,
  asObjects,
  asText,
  asTime,
  imageBlock,
  inTag,
  textBlocks,
} from '../../transcripts/values.ts';

const EDITOR_TAGS = ['ide_opened_file', 'ide_selection', 'system-reminder'];
const SPILLED = /^<persisted-output>\n.*/;
const COMMAND_OUTPUT = /^<(local-command-|bash-stdout>|bash-stderr>)/;

function blocksOf(content: unknown): JsonObject[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content);
}

function contentOf(blocks: JsonObject[]): Block[] {
  return blocks.flatMap((block): Block | Block[] => {
    if (block.type === 'image') return imageBlock(asObject(block.source).data);
    if (block.type === 'document') return { type: 'file', name: asText(block.title) || 'document' };
    return textBlocks(asText(block.text) || asText(block.tool_name));
  });
}

export function holdsResults(record: JsonObject): boolean {
  return asObjects(asObject(record.message).content).some(({ type }) => type === 'tool_result');
}

/** Takes the spans that an editor or a hook added out of a text. */
function withoutAddedSpans(whole: string, added: string[]): string {
  let text = whole;
  for (const tag of EDITOR_TAGS) {
    const [first = '', ...pieces] = text.split(`<${tag}>`);
    text = first;
    for (const piece of pieces) {
      const end = piece.indexOf(`</${tag}>`);
      if (end >= 0) added.push(piece.slice(0, end));
      text += end < 0 ? `<${tag}>${piece}` : piece.slice(end + tag.length + 3);
    }
  }
  return text.trim();
}

function commandIn(text: string): string | undefined {
  if (text.startsWith('<bash-input>')) return `!${(inTag(text, 'bash-input') ?? '').trim()}`;
  const name =
    /^<command-(name|message|args)>/.test(text) && (inTag(text, 'command-name') ?? inTag(text, 'command-message'));
  return name ? `${name.trim().replace(/^\/?/, '/')} ${(inTag(text, 'command-args') ?? '').trim()}`.trim() : undefined;
}

/** Set if the record as a whole was made by the program. */
function labelOf(record: JsonObject): ContextLabel | undefined {
  if (record.isCompactSummary === true) return 'summary';
  if (record.isMeta === true) return 'instructions';
  const origin = asText(asObject(record.origin).kind);
  return record.promptSource === 'system' || (origin && origin !== 'human') ? 'notification' : undefined;
}

function* saidIn(
  blocks: JsonObject[],
  record: JsonObject,
  by: 'user' | 'parent-agent',
  midTurn: boolean,
): Generator<Entry> {
  const time = asTime(record.timestamp);
  const content = contentOf(blocks);
  const label = labelOf(record);
  if (record.turnOrigin === 'scheduled') return yield { kind: 'prompt', time, by: 'automation', content, midTurn };
  if (label) return yield { kind: 'context', time, label, content };
  const typed: Block[] = [];
  const added: string[] = [];
  for (const block of content) {
    if (block.type !== 'text') {
      typed.push(block);
      continue;
    }
    const text = withoutAddedSpans(block.text, added);
    const command = commandIn(text);
    if (command) yield { kind: 'command', time, text: command };
    else if (text.startsWith('[Request interrupted by user')) yield { kind: 'end', time, reason: 'aborted' };
    else if (text.startsWith('<task-notification>'))
      yield { kind: 'context', time, label: 'notification', content: textBlocks(text) };
    else if (COMMAND_OUTPUT.test(text)) yield commandOutput(text, time);
    else typed.push(...textBlocks(text));
  }
  yield { kind: 'context', time, label: 'context', content: added.flatMap(textBlocks) };
  yield { kind: 'prompt', time, by, content: typed, midTurn };
}

function commandOutput(text: string, time: number | undefined): Entry {
  const output = text.replace(/<\/?(local-command-\w+|bash-std(out|err))>/g, '\n').trim();
  return { kind: 'context', time, label: 'command-output', content: textBlocks(output) };
}

function* userEntries(record: JsonObject, by: 'user' | 'parent-agent', original: Kept): Generator<Entry> {
  const time = asTime(record.timestamp);
  const blocks = blocksOf(asObject(record.message).content);
  const agentId = asText(asObject(record.toolUseResult).agentId);
  const others = blocks.filter(({ type }) => type !== 'tool_result');
  for (const block of blocks) {
    if (block.type !== 'tool_result') continue;
    const id = asText(block.tool_use_id);
    const content = withSpilled(contentOf(blocksOf(block.content)), original, 'tool-results', SPILLED);
    yield {
      kind: 'result',
      time,
      id,
      content,
      failed: block.is_error === true,
      subagent: agentId && `agent-${agentId}`,
    };
  }
  if (others.length > 0) yield* saidIn(others, record, by, others.length < blocks.length);
}

function* replyEntries(record: JsonObject): Generator<Entry> {
  const time = asTime(record.timestamp);
  const message = asObject(record.message);
  const model = asText(message.model);
  const blocks = blocksOf(message.content);
  if (record.isApiErrorMessage === true) {
    const { resetsAt } = asObject(record.quotaLimits);
    const limit =
      record.error === 'rate_limit'
        ? { resetsAt: typeof resetsAt === 'number' ? resetsAt * 1000 : undefined }
        : undefined;
    return yield {
      kind: 'end',
      time,
      reason: 'error',
      limit,
      message: blocks.map(({ text }) => asText(text)).join('\n'),
    };
  }
  // Claude Code wrote this one itself.
  if (model === '<synthetic>')
    return yield { kind: 'context', time, label: 'notification', content: contentOf(blocks) };
  for (const block of blocks) {
    if (block.type === 'text') yield { kind: 'text', time, model, text: asText(block.text) };
    if (block.type === 'thinking') yield { kind: 'reasoning', time, model, text: asText(block.thinking) };
    if (block.type === 'tool_use')
      yield {
        kind: 'call',
        time,
        model,
        id: asText(block.id),
        name: asText(block.name),
        arguments: asJsonText(block.input),
      };
  }
  // Each line of a reply repeats why it stopped, so only its words end the turn.
  if (message.stop_reason === 'end_turn' && blocks.some(({ type, text }) => type === 'text' && asText(text).trim()))
    yield { kind: 'end', time, reason: 'completed' };
}

/** One that a prompt named with `@`. */
function attachedFile({ filename, content }: JsonObject): Block[] {
  const name = asText(filename);
  const file = asObject(asObject(content).file);
  if (asText(file.content).trim()) return textBlocks(`${name}\n\n${file.content}`);
  return [asObject(content).type === 'image' ? imageBlock(file.base64, name) : { type: 'file', name }];
}

export function* entriesIn(record: JsonObject, by: 'user' | 'parent-agent', original: Kept): Generator<Entry> {
  const time = asTime(record.timestamp);
  if (record.type === 'user') yield* userEntries(record, by, original);
  else if (record.type === 'assistant') yield* replyEntries(record);
  else if (record.type === 'attachment') {
    const queued = asObject(record.attachment);
    if (queued.type === 'file') yield { kind: 'context', time, label: 'attachment', content: attachedFile(queued) };
    // A prompt that is typed during a turn may be recorded only here.
    if (queued.type !== 'queued_command') return;
    const isMadeUp = queued.commandMode !== 'prompt' || queued.isMeta === true;
    const marks = { timestamp: record.timestamp, origin: queued.origin, promptSource: isMadeUp ? 'system' : 'queued' };
    yield* saidIn(blocksOf(queued.prompt), marks, by, true);
  } else if (record.subtype === 'turn_duration') yield { kind: 'end', time, reason: 'completed' };
  else if (record.subtype === 'local_command') {
    const text = asText(record.content).trim();
    const command = commandIn(text);
    yield command ? { kind: 'command', time, text: command } : commandOutput(text, time);
  }
}

/** Version 1.0 wrote a subagent's records into its parent's log. Each is folded away there, and can be searched. */
export function* foldedEntriesIn(record: JsonObject, original: Kept): Generator<Entry> {
  const content = [...entriesIn(record, 'parent-agent', original)].flatMap((entry): Block[] => {
    if (entry.kind === 'call') return textBlocks(`${entry.name} ${entry.arguments}`);
    return entry.kind === 'text' ? textBlocks(entry.text) : 'content' in entry ? entry.content : [];
  });
  yield { kind: 'context', time: asTime(record.timestamp), label: 'subagent', content };
}
