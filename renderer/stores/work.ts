import { create } from 'zustand';
import { isIdle, type SessionWork } from '../../shared/agent/work.ts';
import { call } from '../api.ts';

/** The sessions in which the model is working or has work waiting. */
export const useWork = create<{ bySession: ReadonlyMap<string, SessionWork> }>(() => ({ bySession: new Map() }));

export async function loadWork(): Promise<void> {
  useWork.setState({ bySession: new Map((await call('work.list', {})).map((work) => [work.sessionId, work])) });
}

export function applyWorkChange(work: SessionWork): void {
  const bySession = new Map(useWork.getState().bySession);
  if (isIdle(work)) bySession.delete(work.sessionId);
  else bySession.set(work.sessionId, work);
  useWork.setState({ bySession });
}

export function useWorkIn(sessionId: string): SessionWork | undefined {
  return useWork((state) => state.bySession.get(sessionId));
}
