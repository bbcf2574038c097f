import { inEnglish, type Wording, worded } from '../../../shared/locales/wording.ts';
import { type AgentWorkItem, isAtWork, stateInWords } from '../../../shared/session/activity.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import type { ActivityFamily } from '../../../shared/workspace.ts';
import { maskSecretsIn } from '../base/secrets.ts';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import type { ActivityContext } from './context.ts';
import type { Tracker } from './tracker.ts';

function stoppedBy(wording: Wording): Pick<AgentWorkItem, 'howToStop' | 'howToStopWording'> {
  return { howToStop: inEnglish(wording), howToStopWording: wording };
}

/** It looks at the agent's files afresh, so the answer is true also when nothing has been watching them. */
function familiesOf({ sessions, ownTurnIn }: ActivityContext, tracker: Tracker, sessionId: string): ActivityFamily[] {
  const row = sessions.find(sessionId);
  if (!row?.sourceKind) return [];
  const { activity, tasks } = tracker.look(row);
  const families: (ActivityFamily & { items: AgentWorkItem[] })[] = [];
  // A turn that Dogear has started is the family `turn`, and can be stopped.
  if (activity && isAtWork(activity) && !ownTurnIn(sessionId)) {
    const wording = stateInWords(activity, row.sourceKind);
    const stop = stoppedBy(worded('activity.stopTurn', { name: SOURCE_NAMES[row.sourceKind] }));
    const item = { id: `agent-turn:${sessionId}`, label: inEnglish(wording), wording, ...stop };
    families.push({ kind: 'agent-turn', goesOn: true, items: [item] });
  }
  const items = tasks.map((task) => maskSecretsIn({ ...task, ...stoppedBy(task.howToStop) }));
  if (items.length > 0) families.push({ kind: 'agent-schedule', goesOn: true, items });
  return families;
}

/** The agents as a provider. It has no stop, since Dogear cannot end what runs in another program. */
export function archiveAdmission(context: ActivityContext, tracker: Tracker, workspace: WorkspaceEvents): Disposable {
  return workspace.on('workspace/session-activity', (sessionId, next) => [
    ...next(),
    ...familiesOf(context, tracker, sessionId),
  ]);
}
