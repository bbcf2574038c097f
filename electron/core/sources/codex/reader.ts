import { basename, sep } from 'node:path';
import { isInt, type JsonObject, pick } from '../../../../shared/json.ts';
import { JsonLines, readDocument } from '../../transcripts/json-lines.ts';
import type { Block, Damage, Entry, Read, Transcript, TranscriptReader } from '../../transcripts/transcript.ts';
import { asObject, asObjects, asText, asTime, inTag, textBlocks } from '../../transcripts/values.ts';
import { CodexHome, rootOf } from './codex-home.ts';
import { contentOf, injectedAs, modelEntries, promptEntries, promptInEvent, shellEscape, textIn } from './items.ts';

const BOOKKEEPING = /^(session_meta|turn_context|world_state|token_usage_record|state)$/;
const MOST_INHERITED_FILES = 200;

/** A line of any era, in the envelope of the later ones. */
interface Step {
  type: string;
  payload: JsonObject;
  time: number | undefined;
  start: number;
  /** It comes from another session. */
  inherited: boolean;
}

/** What a later reading needs of the lines before its cursor. */
type State = {
  id: string;
  isSubagent: boolean;
  /** Without events, a prompt is whatever message of the user's is not known to be injected. */
  hasPromptEvents: boolean;
  model: string;
  /** The prompts since the running task started. Null outside one. */
  promptsInTask: number | null;
  lastPrompt: string;
};

function stepOf(record: JsonObject, start: number, inherited: boolean): Step {
  const time = asTime(record.timestamp);
  if (record.payload) return { type: asText(record.type), payload: asObject(record.payload), time, start, inherited };
  const type = asText(record.record_type) || (record.type === undefined ? 'session_meta' : 'response_item');
  return { type, payload: record, time, start, inherited };
}

function metaOf(lines: JsonLines): JsonObject {
  for (const { record } of lines) {
    const { type, payload } = stepOf(record, 0, false);
    return type === 'session_meta' ? payload : {};
  }
  return {};
}

/** The file's lines, after those that it inherits from earlier files. */
function* stepsOf(lines: JsonLines, home: CodexHome, sessionId: string, depth = 0): Generator<Step> {
  const meta = metaOf(lines);
  const id = asText(meta.id);
  const base = asObject(meta.history_base);
  const basePath = depth < MOST_INHERITED_FILES && home.pathOf(asText(base.thread_id));
  if (basePath && isInt(base.end_byte_offset, 0)) {
    using earlier = new JsonLines(basePath, base.end_byte_offset);
    yield* stepsOf(earlier, home, sessionId, depth + 1);
  }
  const firstOwn = meta.subagent_history_start_ordinal;
  let [metas, isCopy] = [0, false];
  for (const { record, start } of lines) {
    const step = stepOf(record, start, false);
    // An older fork copies its parent's lines. Ids begin with their time, so its own turns have later ones than itself.
    if (step.type === 'session_meta' && ++metas > 1 && step.payload.id !== id) isCopy = true;
    if (isCopy && (step.time ?? 0) > (asTime(meta.timestamp) ?? 0) + 2000) isCopy = false;
    if (step.payload.type === 'task_started' && asText(step.payload.turn_id) > id) isCopy = false;
    const isBeforeOwn = isInt(firstOwn) && isInt(record.ordinal) && record.ordinal < firstOwn;
    step.inherited = (id !== '' && id !== sessionId) || isCopy || isBeforeOwn;
    yield step;
  }
}

/** Goes through the lines once for what is known only at their end. */
function survey(steps: Iterable<Step>) {
  const found = { revisedAt: 0, title: '', cwd: '', hasPromptEvents: false, hasReplies: false };
  const rolledBack: [from: number, to: number][] = [];
  const turnStarts: number[] = [];
  let [index, opening] = [-1, undefined as number | undefined];
  for (const { type, payload, time } of steps) {
    index++;
    found.revisedAt = Math.max(found.revisedAt, time ?? 0);
    if (payload.role === 'assistant') [found.hasReplies, opening] = [true, undefined];
    if (payload.role === 'user') found.cwd ||= inTag(textIn(contentOf(payload.content)), 'cwd') ?? '';
    if (payload.role === 'user') opening ??= index;
    if (type !== 'event_msg') continue;
    if (payload.type === 'task_started') opening = index;
    if (payload.type === 'thread_name_updated') found.title = asText(payload.thread_name);
    if (promptInEvent(payload) !== undefined) {
      turnStarts.push(opening ?? index);
      [found.hasPromptEvents, opening] = [true, undefined];
    }
    if (payload.type === 'thread_rolled_back' && isInt(payload.num_turns, 1))
      rolledBack.push([turnStarts.splice(-payload.num_turns)[0] ?? index, index]);
  }
  return { ...found, rolledBack };
}

/** Codex stores a prompt twice: as the model got it, with its images, and then as the screen showed it. */
class Conversation {
  readonly state: State;
  /** A message in the user's name, until it is known whether an event follows for it. */
  held: { content: Block[]; step: Step } | undefined;
  readonly #damage: Damage | undefined;

  constructor(state: State, damage?: Damage) {
    this.state = state;
    this.#damage = damage;
  }

  *entries(steps: Iterable<Step>): Generator<Entry> {
    for (const step of steps) {
      if (step.inherited && this.state.isSubagent) continue;
      for (const entry of this.#of(step)) yield step.inherited ? { ...entry, inherited: true } : entry;
    }
  }

  *#of(step: Step): Generator<Entry> {
    const { type, payload, time } = step;
    if (type === 'turn_context') this.state.model = asText(payload.model) || this.state.model;
    if (type === 'event_msg') return yield* this.#ofEvent(step);
    if (type !== 'response_item' && type !== 'compacted') {
      if (this.#damage && !BOOKKEEPING.test(type)) this.#damage.unknownRecords++;
      return;
    }
    yield* this.#letGo();
    if (type === 'compacted')
      yield { kind: 'context', time, label: 'summary', content: textBlocks(asText(payload.message)) };
    else if (payload.role === 'user') yield* this.#ofUserItem(step);
    else if (payload.role === 'developer' || payload.role === 'system')
      yield { kind: 'context', time, label: 'instructions', content: contentOf(payload.content) };
    else {
      this.state.lastPrompt = '';
      const entries = modelEntries(payload, time, this.state.model);
      if (!entries && this.#damage) this.#damage.unknownRecords++;
      yield* entries ?? [];
    }
  }

  *#ofUserItem(step: Step): Generator<Entry> {
    const content = contentOf(step.payload.content);
    const text = textIn(content);
    const label = injectedAs(text);
    if (text.startsWith('<user_shell_command>')) yield* shellEscape(text, step.time);
    else if (label) yield { kind: 'context', time: step.time, label, content };
    else if (!this.state.hasPromptEvents) yield* this.#prompt(text, content, step.time);
    else if (!text || text.slice(0, 200) !== this.state.lastPrompt) this.held = { content, step };
    else [this.held, this.state.lastPrompt] = [undefined, ''];
  }

  *#ofEvent({ payload, time }: Step): Generator<Entry> {
    const text = promptInEvent(payload);
    if (text !== undefined && !injectedAs(text.trim())) {
      const { content = [] } = this.held ?? {};
      // In some versions the event comes first.
      this.state.lastPrompt = this.held ? '' : text.trim().slice(0, 200);
      this.held = undefined;
      return yield* this.#prompt(text, content, time);
    }
    if (payload.type === 'task_started') this.state.promptsInTask = 0;
    if (payload.type !== 'task_complete' && payload.type !== 'turn_aborted') return;
    this.state.promptsInTask = null;
    yield* this.#letGo();
    yield { kind: 'end', time, reason: payload.type === 'task_complete' ? 'completed' : 'aborted' };
  }

  *#prompt(text: string, content: Block[], time: number | undefined): Generator<Entry> {
    const { isSubagent, promptsInTask } = this.state;
    if (promptsInTask !== null) this.state.promptsInTask = promptsInTask + 1;
    const images = content.filter(({ type }) => type !== 'text');
    yield* promptEntries(text, images, {
      time,
      by: isSubagent ? 'parent-agent' : 'user',
      midTurn: Boolean(promptsInTask),
    });
  }

  *#letGo(): Generator<Entry> {
    if (this.held) yield { kind: 'context', time: this.held.step.time, label: 'context', content: this.held.content };
    this.held = undefined;
  }
}

function firstState(id: string, isSubagent: boolean, hasPromptEvents: boolean): State {
  return { id, isSubagent, hasPromptEvents, model: '', promptsInTask: null, lastPrompt: '' };
}

function parentOf(meta: JsonObject): Transcript['parent'] {
  const spawnedBy =
    asText(pick(meta, 'source', 'subagent', 'thread_spawn', 'parent_thread_id')) || asText(meta.parent_thread_id);
  if (spawnedBy) return { id: spawnedBy, relation: 'subagent' };
  const id = asText(meta.forked_from_id);
  return id ? { id, relation: pick(meta, 'source', 'subagent') ? 'subagent' : 'fork' } : undefined;
}

/** The first command line wrote one document, with no events. */
function* fromDocument(path: string): Generator<Transcript> {
  const { session, items } = readDocument(path);
  const { id, timestamp } = asObject(session);
  if (!asText(id)) return;
  const steps = asObjects(items).map((item) => stepOf({ type: 'message', ...item }, 0, false));
  const entries = (): Iterable<Entry> => new Conversation(firstState(asText(id), false, false)).entries(steps);
  yield { id: asText(id), createdAt: asTime(timestamp), revisedAt: asTime(timestamp) ?? 0, entries };
}

export function codexReader(): TranscriptReader {
  const homes = new Map<string, CodexHome>();
  return function* ({ path, inFolder, cursor }): Generator<Read> {
    const home = homes.get(rootOf(path)) ?? new CodexHome(rootOf(path));
    homes.set(rootOf(path), home);
    if (/^(session_index\.jsonl|state_.*\.sqlite)$/.test(basename(path)))
      return yield* home.titles.entries().map(([id, outsideTitle]) => ({ id, outsideTitle }));
    if (inFolder && home.isSuperseded(path)) return;
    if (/\.json$/i.test(path)) return yield* fromDocument(path);

    using lines = new JsonLines(path);
    let earlier = lines.skipTo(cursor) ? (cursor?.state as State) : undefined;
    const ownSteps = (): Iterable<Step> =>
      Iterator.from(lines).map(({ record, start }) => stepOf(record, start, false));
    let found = earlier && survey(ownSteps());
    if (!found || found.rolledBack.length > 0) [earlier, found] = [undefined, void lines.skipTo(undefined)];
    const meta = earlier ? {} : metaOf(lines);
    const id = earlier?.id ?? asText(meta.id);
    if (!id) return;
    const steps = earlier ? ownSteps : (): Iterable<Step> => stepsOf(lines, home, id);
    const { revisedAt, title, cwd, rolledBack, hasPromptEvents, hasReplies } = found ?? survey(steps());

    const parent = parentOf(meta);
    const isSubagent = parent?.relation === 'subagent' || pick(meta, 'source', 'subagent') !== undefined;
    // A file that has only just begun has no event yet.
    const expectsEvents = hasPromptEvents || (!hasReplies && meta.cwd !== undefined);
    const conversation = new Conversation(earlier ?? firstState(id, isSubagent, expectsEvents), lines.damage);
    const isLive = (_: Step, index: number): boolean => !rolledBack.some(([from, to]) => index >= from && index < to);
    yield {
      id,
      isContinuation: earlier !== undefined,
      createdAt: asTime(meta.timestamp),
      revisedAt,
      title: home.titles.get(id) || title,
      cwd: asText(meta.cwd) || cwd,
      parent,
      archived: path.split(sep).includes('archived_sessions'),
      damage: lines.damage,
      progress: () => lines.progress,
      entries: () => conversation.entries(Iterator.from(steps()).filter(isLive)),
      cursor: () => lines.cursor(conversation.state, conversation.held?.step.start),
    };
  };
}
