import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { CalendarExport, CalendarImport, CalendarRemark } from '../../../shared/transfer.ts';
import { locale, translate } from '../../i18n.ts';
import { useReminders } from '../../stores/reminders.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button, onFirstClick } from '../../ui/Button.tsx';
import { ReportModal } from '../../ui/Modal.tsx';
import { act } from '../reminders/actions.ts';
import { ReviewButton } from './ReviewDialog.tsx';

const MOST_NAMED = 100;

/** Grouped by reason, rarest first: years of past events must not bury the one entry that could not be read. */
function Remarks({ heading, remarks }: { heading: string; remarks: CalendarRemark[] }): ReactNode {
  if (remarks.length === 0) return null;
  const groups = [...Map.groupBy(remarks, (remark) => translate(remark.reason, remark))].sort(
    ([, left], [, right]) => left.length - right.length,
  );
  return (
    <>
      <h3 className="section-heading">{heading}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable by keyboard */}
      <ul className="plain-list boxed-list remarks" aria-label={heading} tabIndex={0}>
        {groups.map(([reason, members]) => (
          <li key={reason} className="user-text">
            <p className="card-title">
              {reason} {members.length > 1 && <span className="muted">{members.length.toLocaleString(locale)}</span>}
            </p>
            <p className="muted">
              {members
                .slice(0, MOST_NAMED)
                .map(({ title }) => title)
                .concat(members.length > MOST_NAMED ? '…' : [])
                .join(' · ')}
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}

function Missing({ reminders }: { reminders: CalendarImport['missing'] }): ReactNode {
  const stored = useReminders((state) => state.byId);
  if (reminders.length === 0) return null;
  return (
    <>
      <h3 className="section-heading">{t('calendar.missing')}</h3>
      <p className="muted">{t('calendar.missingHint')}</p>
      <ul className="plain-list boxed-list remarks" aria-label={t('calendar.missing')}>
        {reminders.map(({ id, title }) => {
          const isHere = stored.has(id);
          const toggle = (): Promise<void> =>
            act([{ id, title }], { type: isHere ? 'delete' : 'bringBack' }, (what) =>
              t(isHere ? 'reminders.deleted' : 'undo.broughtBack', { what }),
            );
          return (
            <li key={id} className="row">
              <p className={isHere ? 'grow user-text' : 'grow user-text muted'}>
                {isHere ? title : t('calendar.ended', { title })}
              </p>
              <Button look="chip" onClick={onFirstClick(() => orReport(toggle()))}>
                {t(isHere ? 'calendar.end' : 'common.undo')}
              </Button>
            </li>
          );
        })}
      </ul>
    </>
  );
}

export function CalendarRemarks({ report }: { report: CalendarImport | CalendarExport }): ReactNode {
  return (
    <>
      {'missing' in report && <Missing reminders={report.missing} />}
      <Remarks heading={t('calendar.changed')} remarks={report.changed} />
      <Remarks heading={t('calendar.skipped')} remarks={report.skipped} />
    </>
  );
}

export function CalendarReportDialog({
  heading,
  report,
}: {
  heading: string;
  report: CalendarImport | CalendarExport;
}): ReactNode {
  return (
    <ReportModal title={heading}>
      {'toReview' in report && report.toReview.length > 0 && (
        <>
          <p>{t('calendar.toReview', { count: report.toReview.length })}</p>
          <div>
            <ReviewButton />
          </div>
        </>
      )}
      <CalendarRemarks report={report} />
    </ReportModal>
  );
}
