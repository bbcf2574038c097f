import './about.css';
import type { ReactNode } from 'react';
import type { InstalledCommand } from '../../../shared/about.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { ReportModal } from '../../ui/Modal.tsx';

const ON_WINDOWS = navigator.userAgent.includes('Windows');

export function CommandDialog({ result: { path, outcome, addToPath } }: { result: InstalledCommand }): ReactNode {
  if (outcome === 'taken') {
    return (
      <ReportModal title={t('about.command.notInstalled')}>
        <p className="user-text">{t('about.command.taken', { path })}</p>
      </ReportModal>
    );
  }
  return (
    <ReportModal title={t('about.command.installed')}>
      <p className="user-text">{t('about.command.where', { path })}</p>
      {addToPath && (
        <>
          <p>{t(ON_WINDOWS ? 'about.command.addFolder' : 'about.command.addLine')}</p>
          <code className="typed-line user-text">{addToPath}</code>
        </>
      )}
      <p>{t('about.command.try')}</p>
      <code className="typed-line user-text">dogear --help</code>
    </ReportModal>
  );
}
