import { activityCalls } from './activity-calls.ts';
import { agentCalls } from './agent-calls.ts';
import { backupCalls } from './backup-calls.ts';
import { calendarCalls } from './calendar-calls.ts';
import { modelCalls } from './model-calls.ts';
import { outboxCalls } from './outbox-calls.ts';
import { outsideAgentCalls } from './outside-agent-calls.ts';
import { phoneCalls } from './phone-calls.ts';
import { scheduleCalls } from './schedule-calls.ts';
import { searchCalls } from './search-calls.ts';
import { settingsCalls } from './settings-calls.ts';
import { sourceCalls } from './source-calls.ts';
import { syncCalls } from './sync-calls.ts';
import { workspaceCalls } from './workspace-calls.ts';

/** What the core answers, for the window and the command line alike. */
export const coreCalls = {
  ...activityCalls,
  ...agentCalls,
  ...backupCalls,
  ...calendarCalls,
  ...modelCalls,
  ...outboxCalls,
  ...outsideAgentCalls,
  ...phoneCalls,
  ...scheduleCalls,
  ...searchCalls,
  ...settingsCalls,
  ...sourceCalls,
  ...syncCalls,
  ...workspaceCalls,
};
