import { Sparkles } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { isProposed, needsReview } from '../../../shared/schedule/reminder.ts';
import { titleOf } from '../../i18n.ts';
import { useCall } from '../../queries.ts';
import { selectSession } from '../../stores/navigation.ts';
import type { TimedView } from '../../stores/reminders.ts';
import { findSession } from '../../stores/sessions.ts';
import { useWork } from '../../stores/work.ts';
import { Button } from '../../ui/Button.tsx';
import { NeedRow } from '../activity/NeedRow.tsx';
import { Proposal } from '../activity/Proposal.tsx';
import { ApprovalCard, PendingWork } from '../composer/PendingWork.tsx';
import { ReviewButton } from '../import/ReviewDialog.tsx';
import type { ListItem } from '../reminder-list/list-items.tsx';
import { useOpenRows } from '../reminders/open-rows.ts';

function cardIn(key: string, sessionId: string, card: ReactNode): ListItem {
  const session = findSession(sessionId);
  const content = (
    <div key={key} className="waiting-run">
      <Button look="chip" onPress={() => selectSession(sessionId)}>
        {session ? titleOf(session) : t('common.open')}
      </Button>
      {card}
    </div>
  );
  return { key, content };
}

function isToReview({ reminder }: TimedView): boolean {
  return needsReview(reminder);
}

/** What waits for the user's word: agents, Dogear's own approvals, and what is to be reviewed. */
export function useNeedsYou(): ListItem[] {
  const work = useWork((state) => state.bySession);
  const needs = useCall('needs.list', {}, { isQuiet: true });
  const toReview = useOpenRows(isToReview);
  return useMemo(() => {
    const { proposed = [], paused = [] } = Object.groupBy(toReview, ({ reminder }) =>
      isProposed(reminder) ? 'proposed' : 'paused',
    );
    const review = (
      <div className="waiting-run">
        <ReviewButton />
      </div>
    );
    return [
      ...[...work.values()].flatMap(({ sessionId, approval }) =>
        approval ? cardIn(approval.id, sessionId, <ApprovalCard approval={approval} />) : [],
      ),
      ...(needs ?? []).flatMap((need) =>
        work.get(need.sessionId)?.running ? [] : { key: `need ${need.sessionId}`, content: <NeedRow need={need} /> },
      ),
      ...proposed.map(({ reminder }) => ({
        key: `proposal ${reminder.id}`,
        content: (
          <div className="row agent-row">
            <Sparkles className="activity-icon" data-state="waiting" />
            <Proposal reminder={reminder} />
          </div>
        ),
      })),
      ...(paused.length > 0 ? [{ key: 'review', content: review }] : []),
    ];
  }, [work, needs, toReview]);
}

/** The runs that wait for another try. */
export function useRetries(): ListItem[] {
  const work = useWork((state) => state.bySession);
  return useMemo(
    () =>
      [...work.values()].flatMap((one) =>
        one.retry && !one.approval && one.runs.length > 0
          ? cardIn(`retry ${one.sessionId}`, one.sessionId, <PendingWork work={one} />)
          : [],
      ),
    [work],
  );
}
