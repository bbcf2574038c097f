import type { Language } from '../language.ts';
import { ACTIVITY } from './activity.ts';
import { AGENTS } from './agents.ts';
import { CALENDARS } from './calendars.ts';
import { FILES } from './files.ts';
import { LOGS } from './logs.ts';
import { MODELS } from './models.ts';
import { PHONE } from './phone.ts';
import { REMINDERS } from './reminders.ts';
import { SESSIONS } from './sessions.ts';
import { SOURCES } from './sources.ts';
import { SYNC } from './sync.ts';
import { TIMES } from './times.ts';
import { WAITS } from './waits.ts';

/** All that the core says. A message that lacks a language fails the type check here. Keys are stored, so they stay. */
export const CATALOGUE = {
  verbatim: { en: '{{text}}', zh: '{{text}}' },
  ...ACTIVITY,
  ...AGENTS,
  ...CALENDARS,
  ...FILES,
  ...LOGS,
  ...MODELS,
  ...PHONE,
  ...SYNC,
  ...REMINDERS,
  ...SESSIONS,
  ...SOURCES,
  ...TIMES,
  ...WAITS,
} as const satisfies Record<string, Record<Language, string>>;
