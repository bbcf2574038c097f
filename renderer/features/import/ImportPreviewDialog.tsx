import './import.css';
import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { isAllDay, repeats } from '../../../shared/schedule/rule.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import type { Arrival, ImportReport } from '../../../shared/transfer.ts';
import { language, translate } from '../../i18n.ts';
import { useZone } from '../../stores/settings.ts';
import { FormModal, ReportModal } from '../../ui/Modal.tsx';
import { inWords } from '../reminders/actions.ts';
import { deadlineInWords } from '../reminders/RowTime.tsx';
import { CalendarRemarks } from './CalendarReportDialog.tsx';
import { importPreviewed, remindersIn } from './calendar-report.ts';
import { FoldedFiles } from './FoldedFiles.tsx';

const MOST_SHOWN = 500;

function ArrivalRow({ title, rule, zone, deadline, flagged, toCheck, isOverdue }: Arrival): ReactNode {
  const deviceZone = useZone();
  const time = [
    rule.kind === 'once' && inWords(rule.at, isAllDay(rule)),
    repeats(rule) && describeRule(rule, zone ?? deviceZone, language),
    deadline && deadlineInWords(deadline),
  ];
  return (
    <li className="row arrival">
      <span className="one-line" dir="auto" title={title}>
        {title}
      </span>
      {flagged && <Flag role="img" aria-hidden={false} aria-label={t('reminders.flaggedMark')} />}
      {toCheck && <span className="tag one-line">{t('reminders.toCheck', { words: toCheck })}</span>}
      <span className="grow" />
      <span className="small one-line" data-late={isOverdue || undefined}>
        {time.filter(Boolean).join(' · ')}
      </span>
    </li>
  );
}

interface Props {
  report: ImportReport;
  paths: string[];
  arrivals: Arrival[];
}

/** What calendars and task files would bring. Nothing of them is stored until the user agrees. */
export function ImportPreviewDialog({ report, paths, arrivals }: Props): ReactNode {
  const reminders = remindersIn(report);
  const lists = [...Map.groupBy(arrivals, ({ list }) => list)];
  const shownOfEach = Math.ceil(MOST_SHOWN / lists.length);
  const overdue = arrivals.filter(({ isOverdue }) => isOverdue).length;
  const sessions = report.imported.length + report.grown.length;
  const body = (
    <>
      <p>
        {t(arrivals.length > 0 ? 'import.willArrive' : 'import.noneWillArrive', { count: arrivals.length })}{' '}
        {overdue > 0 && t('import.willBeOverdue', { count: overdue })}{' '}
        {sessions > 0 && t('import.added', { count: sessions })}
      </p>
      <FoldedFiles
        label={t('import.failed', { count: report.failed.length })}
        open
        files={report.failed.map((failure) => ({ ...failure, text: translate(failure.message, failure) }))}
      />
      {lists.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable by keyboard
        <section className="arrivals" aria-label={t('import.previewHeading')} tabIndex={0}>
          {lists.map(([list, rows]) => (
            <div key={list}>
              <h3 className="section-heading one-line">{list}</h3>
              <ul className="plain-list">
                {rows.slice(0, shownOfEach).map((row, index) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: they have no ids yet, and never move
                  <ArrivalRow key={index} {...row} />
                ))}
                {rows.length > shownOfEach && (
                  <li className="muted small">{t('import.moreArrive', { count: rows.length - shownOfEach })}</li>
                )}
              </ul>
            </div>
          ))}
        </section>
      )}
      <CalendarRemarks
        report={arrivals.length + reminders.changed.length > 0 ? { ...reminders, missing: [] } : reminders}
      />
    </>
  );
  if (arrivals.length + reminders.changed.length === 0)
    return <ReportModal title={t('import.previewHeading')}>{body}</ReportModal>;
  return (
    <FormModal
      title={t('import.previewHeading')}
      action={t('import.confirm')}
      startsOnAction
      onSubmit={() => importPreviewed(paths)}
    >
      {body}
    </FormModal>
  );
}
