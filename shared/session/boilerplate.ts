// What agents add to every conversation. The window folds it away; search, Markdown and other agents do not get it.
import { stringAt } from './content.ts';
import type { Message } from './events.ts';

const BOILERPLATE = /^(\w+ )?(context|instructions)$|^(system prompt|tool registry|skill catalog)$/;
const ADDED_TO_OUTPUT = /<system-reminder>[\s\S]{0,4000}?<\/system-reminder>/g;
/** The ids and counts around the result of a background task, and Claude Code's answer to each change of its to-dos. */
const BOOKKEEPING =
  /<(task-id|tool-use-id|output-file|usage)>.{0,1000}?<\/\1>\n?|<\/?(task-notification|subagent_notification)>\n?|^Todos have been modified successfully\..{0,200}/g;
/** Codex heads each command's output with these lines. Only a failure says anything. */
const OUTPUT_HEADING =
  /^(?:(?:Chunk ID:|Wall time:?|Original token count:|Total output lines:|Exit code:|Process (?:exited|running)|Script completed)[^\n]{0,60}\n){1,6}Output:\n?/;

/** Who added a message that nobody typed, in words. */
export function originOf({ source }: Message): string {
  const name = stringAt(source, 'plugin') || source.kind;
  return name.replace(/^@deepseek-ai\/dsh-/, '').replaceAll('-', ' ');
}

export function isBoilerplate(origin: string): boolean {
  return BOILERPLATE.test(origin);
}

export function withoutBoilerplate(output: string): string {
  return output
    .replace(ADDED_TO_OUTPUT, '')
    .replace(BOOKKEEPING, '')
    .replace(
      OUTPUT_HEADING,
      (heading) => /^(?:Exit code:|Process exited with code) [1-9].*\n/m.exec(heading)?.[0] ?? '',
    );
}
