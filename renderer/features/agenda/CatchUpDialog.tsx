import { useZone } from '../../stores/settings.ts';
import { endOfDay, startOfDay } from '../../ui/time-words.ts';
import { useTodayRows } from '../reminders/open-rows.ts';
import { groupOf } from './today-groups.ts';
import './agenda.css';
import { type ReactNode, useState } from 'react';
import { VList } from 'virtua';
import type { Act } from '../../../shared/api/schedule-calls.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { type CatchUp, proposalFor } from '../../../shared/schedule/catch-up.ts';
import { call } from '../../api.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { inTurn } from '../../stores/undo.ts';
import { FormModal } from '../../ui/Modal.tsx';
import { Switch } from '../../ui/Switch.tsx';
import { announceChange, inWords, reportFailure, targetsOf } from '../reminders/actions.ts';

type Answer = CatchUp | 'done';

const ANSWERS = ['today', 'skip', 'done'] as const;
const ACTS: Record<Answer, Act> = {
  today: { type: 'postpone', when: 'today', dropsHour: true },
  skip: { type: 'skip' },
  done: { type: 'done' },
};
const ROW_HEIGHT = 38;
/** More rows than this are drawn only as they come into view. */
const MOST_DRAWN = 100;

/** "2 to today, 3 skipped" */
function summaryOf(groups: Partial<Record<Answer, unknown[]>>): string {
  return ANSWERS.flatMap((answer) =>
    groups[answer] ? t(`catchUp.count.${answer}`, { count: groups[answer].length }) : [],
  ).join(t('common.comma'));
}

/** One proposal for all that is overdue. Each row can be corrected, and one undo takes it all back. */
export function CatchUpDialog(): ReactNode {
  const [corrected, setCorrected] = useState<Record<string, Answer>>({});
  const [openedAt] = useState(Date.now);
  const zone = useZone();
  const today = useTodayRows();
  // Only what was shown is acted on, whatever falls due meanwhile.
  const [rows] = useState(() => {
    const start = startOfDay(openedAt, zone);
    const end = endOfDay(start, zone);
    return today.filter((row) => groupOf(row, start, end) === 'overdue');
  });
  const answerFor = (row: ListedReminder): Answer => corrected[row.reminder.id] ?? proposalFor(row, openedAt);
  const groups = Object.groupBy(rows, answerFor);
  const carryOut = async (): Promise<void> => {
    const undoKey = crypto.randomUUID();
    let changed = 0;
    try {
      for (const answer of ANSWERS) {
        const targets = targetsOf(groups[answer] ?? [], answer === 'today' ? 'postpone' : answer);
        if (targets.length === 0) continue;
        const result = await call('reminder.act', { targets, acts: [ACTS[answer]], undoKey });
        changed += result.changed;
        reportFailure(result);
      }
    } finally {
      if (changed > 0) announceChange(t('catchUp.done', { summary: summaryOf(groups) }), undoKey);
    }
  };
  const draw = (row: ListedReminder) => (
    <div key={row.reminder.id} className="row catch-up-row">
      <span className="one-line" dir="auto" title={row.reminder.title}>
        {row.reminder.title}
      </span>
      <span className="grow one-line muted small">{inWords(row.at, row.allDay)}</span>
      <Switch
        label={row.reminder.title}
        value={answerFor(row)}
        options={ANSWERS.map((answer) => [answer, t(`catchUp.answers.${answer}`)])}
        onChange={(answer) => setCorrected({ ...corrected, [row.reminder.id]: answer })}
      />
    </div>
  );
  return (
    <FormModal
      title={t('catchUp.heading')}
      action={t('catchUp.heading')}
      startsOnAction
      onSubmit={() => inTurn(carryOut())}
    >
      <p className="muted">{t(rows.length > 0 ? 'catchUp.hint' : 'catchUp.nothing')}</p>
      {rows.length > MOST_DRAWN ? (
        <VList style={{ height: '50vh' }} data={rows} itemSize={ROW_HEIGHT}>
          {draw}
        </VList>
      ) : (
        <div className="catch-up-rows">{rows.map(draw)}</div>
      )}
      <output className="muted small">{summaryOf(groups)}</output>
    </FormModal>
  );
}
