import type { Block, BranchMark, Entry, RecordMark } from '../../transcripts/transcript.ts';
import { asObject, asText, textBlocks } from '../../transcripts/values.ts';
import { contentOf, injectedAs, modelEntries, promptEntries, promptInEvent, shellEscape, textIn } from './items.ts';
import type { Step } from './steps.ts';

const BOOKKEEPING = /^(session_meta|turn_context|world_state|token_usage_record|state)$/;

/** What a later reading needs of the lines before its start. */
export type State = {
  title: string;
  isSubagent: boolean;
  /** Without events, a prompt is whatever message of the user's is not known to be injected. */
  hasPromptEvents: boolean;
  model: string;
  /** The prompts since the running task started. Null outside one. */
  promptsInTask: number | null;
  lastPrompt: string;
  /** When the last of the usage windows that are full will reset. */
  resetsAt?: number | undefined;
};

function resetIn(limits: unknown): number | undefined {
  const { primary, secondary } = asObject(limits);
  const resets = [primary, secondary]
    .map(asObject)
    .flatMap(({ used_percent: used, resets_at: at }) =>
      Number(used) >= 100 && typeof at === 'number' ? at * 1000 : [],
    );
  return resets.length > 0 ? Math.max(...resets) : undefined;
}

function markOf({ id, line }: Step, state: State | undefined): RecordMark {
  return { kind: 'record', id, line, state };
}

/** Codex stores a prompt twice: as the model got it, with its images, and then as the screen showed it. */
export class Conversation {
  readonly state: State;
  /** A message in the user's name, until it is known whether an event follows for it. */
  held: { content: Block[]; step: Step } | undefined;
  unknownRecords = 0;

  constructor(state: State) {
    this.state = { ...state };
  }

  *entries(steps: Iterable<Step | BranchMark>): Generator<Entry> {
    for (const step of steps) {
      if ('kind' in step) {
        yield* this.#letGo();
        Object.assign(this.state, { promptsInTask: null, lastPrompt: '' });
        yield step;
      } else if (!step.inherited || !this.state.isSubagent) {
        // What follows a held message is marked after that one has been let go.
        if (step.type === 'response_item' || step.type === 'compacted') yield* this.#letGo();
        yield markOf(step, step.mayStart && !this.held ? { ...this.state } : undefined);
        for (const entry of this.#of(step)) yield step.inherited ? ({ ...entry, inherited: true } as Entry) : entry;
      }
    }
  }

  *#of(step: Step): Generator<Entry> {
    const { type, payload, time } = step;
    if (type === 'turn_context') this.state.model = asText(payload.model) || this.state.model;
    if (type === 'event_msg') return yield* this.#ofEvent(step);
    if (type !== 'response_item' && type !== 'compacted') {
      if (!BOOKKEEPING.test(type)) this.unknownRecords++;
      return;
    }
    if (type === 'compacted')
      yield { kind: 'context', time, label: 'summary', content: textBlocks(asText(payload.message)) };
    else if (payload.role === 'user') yield* this.#ofUserItem(step);
    else if (payload.role === 'developer' || payload.role === 'system')
      yield { kind: 'context', time, label: 'instructions', content: contentOf(payload.content) };
    else {
      this.state.lastPrompt = '';
      const entries = modelEntries(payload, time, this.state.model);
      if (!entries) this.unknownRecords++;
      yield* entries ?? [];
    }
  }

  *#ofUserItem(step: Step): Generator<Entry> {
    const content = contentOf(step.payload.content);
    const text = textIn(content);
    // One message may hold several injected parts, in any order, and not all of them known.
    const label = content.map((block) => injectedAs(textIn([block]))).find(Boolean);
    if (text.startsWith('<user_shell_command>')) yield* shellEscape(text, step.time);
    else if (label) yield { kind: 'context', time: step.time, label, content };
    else if (!this.state.hasPromptEvents) yield* this.#prompt(text, content, step.time);
    else if (!text || text.slice(0, 200) !== this.state.lastPrompt) this.held = { content, step };
    else {
      this.held = undefined;
      this.state.lastPrompt = '';
    }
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
    if (payload.type === 'token_count' && payload.rate_limits) this.state.resetsAt = resetIn(payload.rate_limits);
    if (payload.type !== 'task_complete' && payload.type !== 'turn_aborted') return;
    this.state.promptsInTask = null;
    yield* this.#letGo();
    if (payload.type === 'turn_aborted') yield { kind: 'end', time, reason: 'aborted' };
    else if (!payload.error) yield { kind: 'end', time, reason: 'completed' };
    else {
      const { message = payload.error, codex_error_info: cause } = asObject(payload.error);
      const limit = cause === 'usage_limit_exceeded' ? { resetsAt: this.state.resetsAt } : undefined;
      yield { kind: 'end', time, reason: 'error', message: asText(message), limit };
    }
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
    if (!this.held) return;
    const { step, content } = this.held;
    this.held = undefined;
    yield markOf(step, undefined);
    yield { kind: 'context', time: step.time, label: 'context', content, inherited: step.inherited };
  }
}
