import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { LONGEST_TIME_PHRASE } from '../../shared/limits.ts';
import { secondsOfDay } from '../../shared/schedule/day-rules.ts';
import type { ParseContext } from '../../shared/schedule/parse-rule.ts';
import type { RulePreview } from '../../shared/schedule/reminder.ts';
import { LARGEST_COUNT } from '../../shared/schedule/rule.ts';
import { describeInstant } from '../../shared/schedule/wording.ts';
import { knownZone, requireZone } from '../../shared/schedule/zones.ts';
import { systemZone } from '../core/base/system-zone.ts';

import { CommandError } from './command-error.ts';
import { type Invocation, instant, wholeNumber } from './invocation.ts';

export interface PreviewFlags {
  zone?: string;
  from?: number;
  count: number;
}

export function withPreviewFlags(command: Command): Command {
  return command
    .option('--zone <zone>', "an IANA time zone; by default this machine's")
    .option('--from <instant>', 'stands for the present', instant)
    .option('--count <number>', 'how many times to show', wholeNumber, 3);
}

/** The user's usual hour counts if there is a data folder already. None is made for it. */
export async function contextFor(
  run: Invocation,
  text: string,
  { zone, from, count }: PreviewFlags,
): Promise<ParseContext> {
  const { storePath } = await import('../core/store/open-store.ts');
  const settings = existsSync(storePath(run.dataDir))
    ? await run.call('settings.get', {}).catch(() => undefined)
    : undefined;
  if (count > LARGEST_COUNT) throw new CommandError('cli/usage', `--count can be ${LARGEST_COUNT} at most.`);
  if (text.length > LONGEST_TIME_PHRASE)
    throw new CommandError('schedule/invalid-rule', `A rule can have ${LONGEST_TIME_PHRASE} characters at most.`);
  return {
    now: from ?? Date.now(),
    zone: zone === undefined ? knownZone(systemZone()) : requireZone(zone),
    locale: run.locale,
    usualTime: settings && secondsOfDay(settings.settings.usualHour),
  };
}

export async function preview(when: string, context: ParseContext, count: number): Promise<RulePreview> {
  const { requireRule } = await import('../../shared/schedule/require-rule.ts');
  const { previewRule } = await import('../../shared/schedule/preview.ts');
  return previewRule(requireRule(when, context), context.now, context.zone ?? 'UTC', {
    count,
    usualTime: context.usualTime,
  });
}

export function describePreview({ description, zone, next, notes }: RulePreview): string {
  return [description, ...next.map((at) => `  ${describeInstant(Date.parse(at), zone)}`), ...notes].join('\n');
}
