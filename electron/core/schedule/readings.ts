// The readers of times that can run in another thread.
import type { Present } from '../../../shared/schedule/day-rules.ts';
import { parseRrule } from '../../../shared/schedule/parse-rrule.ts';
import { requireRule } from '../../../shared/schedule/require-rule.ts';
import { readSentence, requireSentence } from '../../../shared/schedule/sentence/read-sentence.ts';

const READINGS = {
  rule: requireRule,
  rrule: (text: string, present: Present) => parseRrule(text, { ...present, zone: () => present.zone }),
  sentence: readSentence,
  wholeSentence: requireSentence,
};

export type Readings = typeof READINGS;

export { parseSeconds, requireTimeAhead } from '../../../shared/schedule/parse-rule.ts';

export function readNow(kind: keyof Readings, args: unknown[]): unknown {
  return (READINGS[kind] as (...given: unknown[]) => unknown)(...args);
}

export function* readTimes({ kind, args }: { kind: keyof Readings; args: unknown[] }): Generator<unknown> {
  yield readNow(kind, args);
}
