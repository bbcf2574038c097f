import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { ImportReport } from '../../../shared/transfer.ts';
import { call } from '../../api.ts';
import { say, translate } from '../../i18n.ts';
import { closeDialog, openDialog } from '../../stores/dialogs.ts';
import { orReport } from '../../stores/toasts.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { CalendarRemarks } from './CalendarReportDialog.tsx';
import { joinReports } from './calendar-report.ts';
import { useRemindersToReview } from './ReviewDialog.tsx';

export function ImportReportDialog(props: { report: ImportReport }): ReactNode {
  const [report, setReport] = useState(props.report);
  const { imported, grown, unchanged, failed, cancelled } = report;
  const toReview = useRemindersToReview().length;
  const calendars = report.calendars && joinReports(report.calendars);
  const totals = { imported: imported.length, grown: grown.length, unchanged: unchanged.length, failed: failed.length };
  const warned = [...imported, ...grown, ...unchanged].filter(({ warnings }) => warnings.length > 0);

  const keepBoth = async (failure: ImportReport['failed'][number]): Promise<void> => {
    const { path, sessionId = '' } = failure;
    const second = await call('shell.keepBoth', { path, sessionId });
    const still = second.failed.filter((other) => other.sessionId === sessionId);
    setReport((now) => ({
      ...now,
      imported: [...now.imported, ...second.imported],
      failed: now.failed.flatMap((other) => (other === failure ? still : other)),
    }));
  };
  const buttons = (
    <>
      <Button autoFocus onPress={closeDialog}>
        {t('common.close')}
      </Button>
      {toReview > 0 && (
        <Button look="primary" onPress={() => openDialog({ kind: 'review' })}>
          {t('import.review', { count: toReview })}
        </Button>
      )}
    </>
  );
  return (
    <Modal title={t(cancelled ? 'import.cancelled' : 'import.heading')} buttons={buttons}>
      <p>
        {t('import.totals', totals)} <span className="muted">{t('import.untouched')}</span>
      </p>
      {report.deleted.length > 0 && <Alert>{t('import.leftOut', { count: report.deleted.length })}</Alert>}
      {failed.map((failure) => (
        <Alert key={failure.message} error>
          <p>{translate(failure.message, failure)}</p>
          {failure.code === 'import/diverged' && (
            <Button look="chip" onPress={() => orReport(keepBoth(failure))}>
              {t('import.keepBoth')}
            </Button>
          )}
        </Alert>
      ))}
      {warned.map(({ id, path, title, wordings }) => (
        <Alert key={path + id}>
          <strong>{title ?? path}</strong>
          <p>{wordings.map(say).join(' ')}</p>
        </Alert>
      ))}
      {calendars && (
        <>
          <p>{t('calendar.imported', { count: calendars.imported.length })}</p>
          <CalendarRemarks report={calendars} />
        </>
      )}
    </Modal>
  );
}
