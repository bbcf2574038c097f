import { type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { ImportReport } from '../../../shared/transfer.ts';
import { call } from '../../api.ts';
import { say, translate } from '../../i18n.ts';
import { closeDialog, openDialog } from '../../stores/dialogs.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { FoldedFiles } from './FoldedFiles.tsx';
import { useRemindersToReview } from './ReviewDialog.tsx';

const MOST_UNFOLDED = 5;

function isDiverged({ code }: { code: string }): boolean {
  return code === 'import/diverged';
}

export function ImportReportDialog(props: { report: ImportReport }): ReactNode {
  const [report, setReport] = useState(props.report);
  const { imported, grown, unchanged, failed, cancelled } = report;
  const toReview = useRemindersToReview().length;
  const totals = [
    imported.length > 0 && t('import.added', { count: imported.length }),
    grown.length > 0 && t('import.updated', { count: grown.length }),
    unchanged.length > 0 && t('import.known', { count: unchanged.length }),
  ].filter(Boolean);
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
  const bringBack = async ({ id: sessionId, path }: ImportReport['deleted'][number]): Promise<void> => {
    const second = await call('shell.bringBack', { path, sessionId });
    setReport((now) => ({
      ...now,
      imported: [...now.imported, ...second.imported],
      failed: [...now.failed, ...second.failed.filter((failure) => failure.sessionId === sessionId)],
      deleted: now.deleted.filter(({ id }) => id !== sessionId),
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
        {totals.join(' ') || (!report.undoKey && t('import.nothing'))}{' '}
        <span className="muted">{t('import.untouched')}</span>
      </p>
      <FoldedFiles
        label={t('import.failed', { count: failed.length })}
        // It is unfolded when it is all there is to say, or asks for a choice.
        open={(totals.length === 0 && failed.length <= MOST_UNFOLDED) || failed.some(isDiverged)}
        files={failed.map((failure) => ({
          ...failure,
          text: translate(failure.message, failure),
          action: isDiverged(failure) && (
            <Button look="chip" onPress={() => orReport(keepBoth(failure))}>
              {t('import.keepBoth')}
            </Button>
          ),
        }))}
      />
      <FoldedFiles
        label={t('import.remarks', { count: warned.length })}
        open={imported.length + grown.length + unchanged.length === 1}
        files={warned.map(({ path, title, wordings }) => ({ path, title, text: wordings.map(say).join(' ') }))}
      />
      <FoldedFiles
        label={t('import.leftOut', { count: report.deleted.length })}
        open={report.deleted.length <= MOST_UNFOLDED}
        files={report.deleted.map((session) => ({
          ...session,
          text: session.id,
          action: (
            <Button look="chip" onPress={() => orReport(bringBack(session))}>
              {t('import.bringBack')}
            </Button>
          ),
        }))}
      />
      {report.passedOver && <p className="muted small">{t('import.passedOver', { count: report.passedOver })}</p>}
    </Modal>
  );
}
