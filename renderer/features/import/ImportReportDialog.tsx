import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ImportReport } from '../../../shared/transfer.ts';
import { Alert } from '../../ui/Alert.tsx';
import { ReportModal } from '../../ui/Modal.tsx';

export function ImportReportDialog({ report: { imported, unchanged, failed } }: { report: ImportReport }): ReactNode {
  const totals = { imported: imported.length, unchanged: unchanged.length, failed: failed.length };
  const warned = [...imported, ...unchanged].filter(({ warnings }) => warnings.length > 0);
  return (
    <ReportModal title={t('import.heading')}>
      <p>
        {t('import.totals', totals)} <span className="muted">{t('import.untouched')}</span>
      </p>
      {failed.map(({ path, message }) => (
        <Alert key={path} error>
          {message}
        </Alert>
      ))}
      {warned.map(({ path, title, warnings }) => (
        <Alert key={path}>
          <strong>{title ?? path}</strong>
          <p>{warnings.join(' ')}</p>
        </Alert>
      ))}
    </ReportModal>
  );
}
