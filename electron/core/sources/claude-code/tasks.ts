// The tasks that Claude Code has scheduled in a session, as its log tells of them.

import { type JsonObject, pick } from '../../../../shared/json.ts';
import { excerpt } from '../../../../shared/text.ts';
import { LONGEST_DETAIL, MOST_TASKS } from '../../activity/evidence.ts';
import type { LoggedTask } from '../../transcripts/transcript.ts';
import { asObject, asObjects, asText, asTime } from '../../transcripts/values.ts';

const TOOLS = ['CronCreate', 'CronDelete', 'ScheduleWakeup'];

export function labelOf(prompt: unknown): string {
  return excerpt(asText(prompt), LONGEST_DETAIL).toWellFormed();
}

/** Records that are read again, on top of what they led to, come to the same. */
export class LoggedTasks {
  readonly #tasks: Map<string, LoggedTask>;
  readonly #calls = new Map<unknown, JsonObject>();

  constructor(earlier: LoggedTask[] = []) {
    this.#tasks = new Map(earlier.map((task) => [task.id, task]));
  }

  get all(): LoggedTask[] {
    return [...this.#tasks.values()].slice(-MOST_TASKS);
  }

  observe(record: JsonObject): void {
    // A fork's copies tell of its parent's tasks.
    if (record.forkedFrom) return;
    if (record.subtype === 'scheduled_task_fire') this.#fire(record);
    else if (record.type === 'attachment') this.#carry(record);
    else if (record.type === 'assistant' || this.#calls.size > 0) {
      for (const block of asObjects(pick(record, 'message', 'content'))) {
        if (block.type === 'tool_use' && TOOLS.includes(asText(block.name))) this.#calls.set(block.id, block);
        const call = this.#calls.get(block.tool_use_id);
        if (call && this.#calls.delete(call.id) && block.is_error !== true) this.#take(call, record);
      }
    }
  }

  #take({ id: callId, name, input }: JsonObject, { toolUseResult, timestamp }: JsonObject): void {
    const given = asObject(input);
    const result = asObject(toolUseResult);
    const made = { label: labelOf(given.prompt), madeAt: asTime(timestamp) ?? 0 };
    if (name === 'CronDelete') this.#tasks.delete(asText(given.id));
    else if (name === 'ScheduleWakeup') {
      // A session has one wakeup at a time.
      this.#dropWakeups();
      const firstAt = asTime(result.scheduledFor);
      if (firstAt && given.stop !== true) this.#add({ id: labelOf(callId), ...made, firstAt, diesWithProcess: true });
    } else if (asText(result.id)) {
      this.#add({
        id: labelOf(result.id),
        ...made,
        firstAt: asTime(result.nextFireAt),
        cron: result.recurring === false ? undefined : asText(given.cron).slice(0, 200),
        isOnce: result.recurring === false,
        expiresAt: typeof result.maxAgeMs === 'number' ? made.madeAt + result.maxAgeMs : undefined,
        isInFile: result.durable === true,
      });
    }
  }

  #add(task: LoggedTask): void {
    this.#tasks.set(task.id, task);
  }

  #dropWakeups(): void {
    for (const { id, diesWithProcess } of this.#tasks.values()) if (diesWithProcess) this.#tasks.delete(id);
  }

  /** A wakeup is given an id only as it fires. */
  #fire({ taskId, prompt }: JsonObject): void {
    const task = this.#tasks.get(asText(taskId));
    if (task?.isOnce) this.#tasks.delete(task.id);
    if (!task && this.all.some(({ label, diesWithProcess }) => diesWithProcess && label === labelOf(prompt)))
      this.#dropWakeups();
  }

  /** Says which tasks the user has stopped, and which have come along from the session before a `/clear`. */
  #carry({ attachment }: JsonObject): void {
    const { type, ended, tasks, otherArmed } = asObject(attachment);
    if (type !== 'session_cron_carry') return;
    for (const { id, prompt, cron, createdAt, recurring, maxAgeMs } of [tasks, otherArmed].flatMap(asObjects)) {
      const madeAt = asTime(createdAt);
      const expiresAt = madeAt && typeof maxAgeMs === 'number' ? madeAt + maxAgeMs : undefined;
      if (!this.#tasks.has(asText(id)))
        this.#add({
          id: labelOf(id),
          label: labelOf(prompt),
          cron: asText(cron).slice(0, 200),
          madeAt,
          expiresAt,
          isOnce: recurring !== true,
        });
    }
    for (const id of Array.isArray(ended) ? ended : []) this.#tasks.delete(asText(id));
  }
}
