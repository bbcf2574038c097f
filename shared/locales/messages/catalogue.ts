import { CALENDARS } from './calendars.ts';
import { FILES } from './files.ts';
import { LOGS } from './logs.ts';
import { MODELS } from './models.ts';
import { REMINDERS } from './reminders.ts';
import { SESSIONS } from './sessions.ts';
import { TIMES } from './times.ts';

export const CATALOGUE: [english: string, chinese: string][] = [
  CALENDARS,
  FILES,
  LOGS,
  MODELS,
  REMINDERS,
  SESSIONS,
  TIMES,
].flatMap((messages) => Object.entries(messages));
