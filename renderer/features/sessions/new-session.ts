import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { selectSession } from '../../stores/navigation.ts';
import { rowsIn } from '../../stores/reminders.ts';
import { applySessionChanges, useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { focusSoon } from '../../ui/focus.ts';

let creating: Promise<SessionSummary> | undefined;

function isUntouched({ id, title, layout, preview, source, archived, createdAt, updatedAt }: SessionSummary): boolean {
  return (
    title === null &&
    layout !== 'list' &&
    !preview &&
    !source &&
    !archived &&
    createdAt === updatedAt &&
    rowsIn(id).length === 0
  );
}

async function open(): Promise<void> {
  // So that pressing it again leaves no trail of empty sessions.
  const untouched = useSessions.getState().byId.values().find(isUntouched);
  if (!untouched) {
    creating ??= call('session.create', { layout: 'conversation' }).finally(() => {
      creating = undefined;
    });
  }
  const session = untouched ?? ((await creating) as SessionSummary);
  if (!untouched) applySessionChanges([session]);
  useSessions.setState({ query: '' });
  selectSession(session.id);
  focusSoon('.composer textarea');
}

/** Ready to type in. Its first message names it. */
export function newSession(): void {
  orReport(open());
}
