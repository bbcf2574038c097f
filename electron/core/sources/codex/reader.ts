import { isInt, type JsonObject, pick } from '../../../../shared/json.ts';
import type { BranchMark, Kept, Part, Start, Transcript } from '../../transcripts/transcript.ts';
import { asText, asTime, inTag } from '../../transcripts/values.ts';
import { Conversation, type State } from './conversation.ts';
import { contentOf, promptInEvent, textIn } from './items.ts';
import { metaOf, type Run, runsOf, type Step, stepsOf } from './steps.ts';

type Steps = Iterable<Step | BranchMark>;

/** Goes through the lines once for what is known only at their end. */
function survey(steps: Steps) {
  const found = { title: '', cwd: '', hasPromptEvents: false, hasReplies: false, isInOrder: true };
  const rolledBack: [from: number, to: number][] = [];
  const turnStarts: number[] = [];
  let index = -1;
  let opening = undefined as number | undefined;
  let first = undefined as number | undefined;
  for (const step of steps) {
    index++;
    if ('kind' in step) continue;
    const { type, payload, time = 0 } = step;
    first ??= time;
    found.isInOrder &&= time >= first;
    if (payload.role === 'assistant') {
      found.hasReplies = true;
      opening = undefined;
    }
    if (payload.role === 'user' && !found.hasReplies)
      found.cwd ||= inTag(textIn(contentOf(payload.content)), 'cwd') ?? '';
    if (payload.role === 'user') opening ??= index;
    if (type !== 'event_msg') continue;
    if (payload.type === 'task_started') opening = index;
    if (payload.type === 'thread_name_updated') found.title = asText(payload.thread_name);
    if (promptInEvent(payload) !== undefined) {
      turnStarts.push(opening ?? index);
      found.hasPromptEvents = true;
      opening = undefined;
    }
    if (payload.type === 'thread_rolled_back' && isInt(payload.num_turns, 1))
      rolledBack.push([turnStarts.splice(-payload.num_turns)[0] ?? index, index]);
  }
  return { ...found, rolledBack };
}

/** Marks the turns that were rolled back. No reading may start before the last of them. */
function* withRollbacks(steps: Steps, ranges: [from: number, to: number][]): Generator<Step | BranchMark> {
  const starts = Map.groupBy(ranges, ([from]) => from);
  const ends = new Set(ranges.map(([, to]) => to));
  const last = ranges.at(-1)?.[1] ?? -1;
  let index = -1;
  for (const step of steps) {
    index++;
    for (const _ of starts.get(index) ?? []) yield { kind: 'branch', takenBack: true };
    if (ends.has(index)) yield { kind: 'rejoin' };
    yield index <= last && 'line' in step ? { ...step, mayStart: false } : step;
  }
}

function parentOf(meta: JsonObject): Transcript['parent'] {
  const spawnedBy =
    asText(pick(meta, 'source', 'subagent', 'thread_spawn', 'parent_thread_id')) || asText(meta.parent_thread_id);
  if (spawnedBy) return { id: spawnedBy, relation: 'subagent' };
  const id = asText(meta.forked_from_id);
  return id ? { id, relation: pick(meta, 'source', 'subagent') ? 'subagent' : 'fork' } : undefined;
}

export function read(original: Kept, start?: Start): Transcript | undefined {
  const { id, parts, facts } = original;
  const own = parts.length > 1 ? parts.filter((part) => asText(metaOf(part).id || id) === id) : parts;
  // Without word from Codex's database, the newest file is the current one.
  const current = start?.part ?? own.find(({ slot }) => slot === facts.current) ?? (own.at(-1) as Part | undefined);
  if (!current) return undefined;
  const runs = start ? [{ part: current, from: start.index, to: current.count } as Run] : runsOf(original, current);
  const steps = (): Steps => stepsOf(runs, id, !start);
  const found = survey(steps());
  const earlier = start?.state as State | undefined;
  if (
    earlier &&
    (found.rolledBack.length > 0 || !found.isInOrder || (found.hasPromptEvents && !earlier.hasPromptEvents))
  )
    return undefined;

  const [first = {}, meta] = [own.map(metaOf)[0], metaOf(current)];
  const parent = parentOf(meta) ?? parentOf(first);
  const state: State = {
    isSubagent: parent?.relation === 'subagent' || pick(meta, 'source', 'subagent') !== undefined,
    // A file that has only just begun has no event yet.
    hasPromptEvents: found.hasPromptEvents || (!found.hasReplies && meta.cwd !== undefined),
    model: '',
    promptsInTask: null,
    lastPrompt: '',
    ...earlier,
    title: found.title || earlier?.title || '',
  };
  const isSettled = earlier !== undefined || found.hasPromptEvents || found.hasReplies;
  let conversation: Conversation | undefined;
  return {
    createdAt: asTime(first.timestamp),
    title: asText(facts.title) || state.title,
    cwd: asText(meta.cwd) || found.cwd,
    git: {
      branches: [...new Set([first, meta].map((one) => asText(pick(one, 'git', 'branch'))))],
      remote: asText(pick(meta, 'git', 'repository_url')).slice(0, 1000) || undefined,
    },
    parent,
    slot: current.slot,
    unknownRecords: () => conversation?.unknownRecords ?? 0,
    entries() {
      conversation = new Conversation(state);
      // Until it is known how its prompts are logged, every reading starts at the top.
      const marked = withRollbacks(steps(), found.rolledBack);
      return conversation.entries(isSettled ? marked : marked.map((step) => ({ ...step, mayStart: false })));
    },
  };
}
