import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { type Need, stateInWords } from '../../../shared/session/activity.ts';
import { call } from '../../api.ts';
import { say } from '../../i18n.ts';
import { selectSession } from '../../stores/navigation.ts';
import { useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { announce, inTurn } from '../../stores/undo.ts';
import { IconButton, onFirstClick } from '../../ui/Button.tsx';
import { keepPlace } from '../../ui/focus.ts';
import { Time } from '../../ui/Time.tsx';
import { ActivityDetail } from './ActivityDetail.tsx';
import { ActivityIcon } from './ActivityIcon.tsx';
import { WaitOffer } from './WaitOffer.tsx';

async function dismiss({ sessionId, title }: Need): Promise<void> {
  const redo = (): Promise<null> => call('needs.dismiss', { sessionId });
  await inTurn(redo());
  announce(
    { text: t('needs.dismissed', { title }), undo: () => call('needs.dismiss', { sessionId, undo: true }), redo },
    'undo',
  );
  keepPlace();
}

export function NeedRow({ need }: { need: Need }): ReactNode {
  const { sessionId, title, agent, since } = need;
  const session = useSessions(({ byId }) => byId.get(sessionId));
  return (
    <div className="row agent-row">
      <ActivityIcon activity={need} />
      <button type="button" className="grow" onClick={() => selectSession(sessionId)}>
        <span className="row">
          <span className="one-line" dir="auto">
            {title}
          </span>
          <span className="one-line muted small">{say(stateInWords(need, agent))}</span>
        </span>
        <ActivityDetail activity={need} />
      </button>
      {session && <WaitOffer session={session} />}
      {need.resetsAt === null && (
        <span className="row-time">
          <Time at={since} />
        </span>
      )}
      <IconButton
        icon={X}
        label={t('needs.dismissNamed', { title })}
        onClick={onFirstClick(() => orReport(dismiss(need)))}
      />
    </div>
  );
}
