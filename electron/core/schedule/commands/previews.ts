// How words would be read, and when the reminder would then ring. Nothing is stored.

import type { ArgsOf } from '../../../../shared/api/calls.ts';
import { previewRule } from '../../../../shared/schedule/preview.ts';
import type { RulePreview } from '../../../../shared/schedule/reminder.ts';
import { isSingle } from '../../../../shared/schedule/rule.ts';
import type { ScheduleContext } from '../context.ts';
import { lookAheadIfResumed } from '../model/look-ahead.ts';
import type { Reader } from '../time-reader.ts';
import { draftEdit, draftRule, fixedZone, NO_TIME } from './drafting.ts';
import { requireReminder, tryOut } from './execute.ts';
import { requireSoundWait } from './wait-options.ts';

const PREVIEWED_TIMES = 3;

function previewOf(
  context: ScheduleContext,
  reader: Reader,
  { id, ...request }: ArgsOf<'reminder.preview'>,
): RulePreview {
  const circumstances = context.zones.circumstances();
  const zone = fixedZone(request.zone);
  const options = { count: PREVIEWED_TIMES, hours: request.activeHours, usualTime: circumstances.usualTime };
  const shownIn = zone ?? circumstances.deviceZone;
  if (id === undefined) {
    const draft = draftRule(context, reader, request, NO_TIME, zone);
    requireSoundWait(draft.rule);
    return previewRule(draft, draft.now, shownIn, options);
  }

  // The edit is decided as it would be on saving, so the preview cannot differ from what is then stored.
  const stored = requireReminder(context, id);
  const { fields, draft } = draftEdit(context, reader, stored, {
    ...request,
    zone,
    activeHours: request.activeHours ?? null,
  });
  const after = tryOut(context, stored, { type: 'edit', fields }, draft.now);
  const coming = lookAheadIfResumed(after, circumstances);
  const isSettled = (instant: number): boolean => coming.ownAfter(instant - 1) !== instant;
  const putOffTo = coming.moved.map(({ ringsAt }) => ringsAt);
  return previewRule(draft, draft.now, shownIn, { ...options, ...(!isSingle(draft.rule) && { isSettled, putOffTo }) });
}

export function preview(context: ScheduleContext, request: ArgsOf<'reminder.preview'>): Promise<RulePreview> {
  return context.timeReader.run(async (loadReader) => previewOf(context, await loadReader(), request));
}
