import { z } from 'zod';
import { LONGEST_INSTRUCTIONS } from '../limits.ts';
import type { DeviceZone, Settings } from '../settings.ts';
import { SOURCE_KINDS } from '../sources.ts';
import { clockTime, hours, text, zone } from './arguments.ts';
import { takes } from './call.ts';

export const settingsCalls = {
  'settings.get': takes({}, { page: true }).gives<{ settings: Settings; zone: DeviceZone }>(),
  'settings.set': takes(
    {
      zoneIfUnknown: zone.nullable().optional(),
      captureShortcut: z.string().max(60).optional(),
      language: z.enum(['system', 'en', 'zh']).optional(),
      spellCheck: z.boolean().optional(),
      grouping: z.enum(['recency', 'project']).optional(),
      instructions: text('text', LONGEST_INSTRUCTIONS).optional(),
      usualHour: clockTime.optional(),
      quietHours: hours.nullable().optional(),
      quietAgents: z.array(z.enum(SOURCE_KINDS)).max(SOURCE_KINDS.length).optional(),
      needsOnPhone: z.boolean().optional(),
      ntfyForSynced: z.boolean().nullable().optional(),
      toldAboutBackground: z.boolean().optional(),
      offeredStartAtLogin: z.boolean().optional(),
    },
    { page: true },
  ).gives<Settings>(),
};
