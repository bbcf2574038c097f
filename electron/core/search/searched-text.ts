import { isBoilerplate, originOf, withoutBoilerplate } from '../../../shared/session/boilerplate.ts';
import { argumentsAsText, shownContent, stringAt, textOf, viaOf } from '../../../shared/session/content.ts';
import { messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import { isReminderMessage } from '../../../shared/session/reminder-message.ts';
import { projectName } from '../../../shared/sources.ts';

const LONGEST = 1_000_000;
/** A colour's code would join the word after it. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour starts with Escape
const COLOURS = /\x1b\[[\d;?]{0,40}[A-Za-z]/g;

export interface SearchedText {
  /** By a person or the agent. */
  said: string;
  /** Tools' calls and results, errors, and whatever else was added. */
  output: string;
  /** Someone was at work, which a reminder's card or a notification does not show. */
  isWork: boolean;
}

const NOTHING: SearchedText = { said: '', output: '', isWork: false };

export function searchedTextOf(event: SessionEvent): SearchedText {
  if (event.type === 'turn/end')
    return { ...NOTHING, output: stringAt(event.data, 'reason', 'error', 'message').slice(0, LONGEST) };
  const message = event.surfaceOp === 'append' && messageIn(event);
  if (!message) return NOTHING;
  const { kind } = message.source;
  const text = textOf(shownContent(message), ' ').slice(0, LONGEST);
  if (kind === 'model') {
    const calls = message.content.filter((block) => stringAt(block, 'type') === 'tool-call');
    const output = calls.map((call) => argumentsAsText(stringAt(call, 'arguments'))).join(' ');
    return { said: text, output: output.slice(0, LONGEST), isWork: true };
  }
  if (kind === 'user' || viaOf(message)) return { said: text, output: '', isWork: true };
  if (isReminderMessage(message)) return { ...NOTHING, said: text };
  if (isBoilerplate(originOf(message))) return NOTHING;
  return { said: '', output: withoutBoilerplate(text.replace(COLOURS, '')), isWork: kind === 'tool' };
}

/** `branches` has one on each line. */
export function repositoryText(repository: string | null, branches: string | null): string {
  return [projectName(repository ?? ''), ...(branches?.split('\n').reverse() ?? [])].filter(Boolean).join(' · ');
}
