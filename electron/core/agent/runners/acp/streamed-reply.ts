import type { SessionUpdate, ToolCallUpdate } from '@agentclientprotocol/sdk';
import { isObject } from '../../../../../shared/json.ts';
import type { ReplyBlock, ToolCallBlock } from '../../../../../shared/session/events.ts';

/** All that an agent has said of a call, as the arguments that a person reads. */
export function argumentsOf({ rawInput, content, locations, kind, title }: ToolCallUpdate): string {
  const given = isObject(rawInput) ? rawInput : rawInput == null ? {} : { input: rawInput };
  const diffs = (content ?? []).filter((part) => part.type === 'diff');
  if (diffs.length > 0) {
    const edits = diffs.map(({ oldText, newText }) => ({ oldText: oldText ?? '', newText }));
    return JSON.stringify({ path: [...new Set(diffs.map(({ path }) => path))].join(', '), edits });
  }
  if (Object.keys(given).length > 0) return JSON.stringify(given);
  const details = (content ?? []).flatMap((part) =>
    part.type === 'content' && part.content.type === 'text' ? part.content.text : [],
  );
  return JSON.stringify({
    ...(kind === 'execute' ? { command: title } : { path: locations?.map(({ path }) => path).join(', ') || undefined }),
    details: details.join('\n') || undefined,
  });
}

/** The reply as the agent streams it. It is only shown: what is stored comes from the agent's log. */
export class StreamedReply {
  readonly blocks: ReplyBlock[] = [];
  /** Calls that start together count as one. */
  steps = 0;
  length = 0;
  readonly #calls = new Map<string, { facts: ToolCallUpdate; block: ToolCallBlock }>();

  get isCalling(): boolean {
    return this.#calls.values().some(({ facts }) => facts.status !== 'completed' && facts.status !== 'failed');
  }

  /** What it said last, which is its answer. */
  get lastText(): string {
    const block = this.blocks.findLast((some) => some.type === 'text' && some.text.trim());
    return block?.type === 'text' ? block.text.trim().toWellFormed() : '';
  }

  take(update: SessionUpdate): void {
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') this.takeCall(update);
    if (update.sessionUpdate !== 'agent_message_chunk' && update.sessionUpdate !== 'agent_thought_chunk') return;
    if (update.content.type !== 'text') return;
    const type = update.sessionUpdate === 'agent_message_chunk' ? 'text' : 'reasoning';
    const last = this.blocks.at(-1);
    const { text } = update.content;
    if (last?.type === type) last.text += text;
    else this.blocks.push({ type, text });
    this.length += text.length;
  }

  /** Gives all that is known of the call by now. */
  takeCall(update: ToolCallUpdate): ToolCallUpdate {
    const { toolCallId: id } = update;
    const known = this.#calls.get(id);
    const block = known?.block ?? { type: 'tool-call', id, name: '', arguments: '' };
    if (!known) {
      if (!this.isCalling) this.steps++;
      this.blocks.push(block);
    }
    const facts = {
      ...known?.facts,
      ...Object.fromEntries(Object.entries(update).filter(([, value]) => value != null)),
      toolCallId: id,
    };
    this.#calls.set(id, { facts, block });
    // From then on its content is its output.
    if (!known || facts.status === 'pending' || block.arguments === '{}') {
      this.length -= block.arguments.length;
      Object.assign(block, { name: facts.name ?? facts.title ?? 'tool', arguments: argumentsOf(facts) });
      this.length += block.arguments.length;
    }
    return facts;
  }
}
