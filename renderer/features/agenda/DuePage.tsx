import { t } from 'i18next';
import { CheckCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { VList } from 'virtua';
import { call } from '../../api.ts';
import { useDue } from '../../stores/due.ts';
import { useSettings } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { Empty, Page } from '../../ui/Page.tsx';
import { DueCard } from '../reminders/DueCard.tsx';
import { SessionLink } from './SessionLink.tsx';

export function DuePage(): ReactNode {
  const items = useDue((state) => state.items);
  const failing = useSettings(({ status }) => Boolean(status.notification?.failure));
  const finishAll = (): void =>
    orReport(Promise.all(items.map(({ reminderId }) => call('reminder.done', { id: reminderId }))));
  const tools = items.length > 1 && (
    <Button look="quiet" icon={CheckCheck} onPress={finishAll}>
      {t('due.allDone')}
    </Button>
  );
  return (
    <Page title={t('due.heading')} tools={tools}>
      <div className="due-page">
        {failing && (
          <div className="page-column">
            <Alert error>{t('due.notShown')}</Alert>
          </div>
        )}
        {items.length === 0 ? (
          <Empty title={t('due.none')} hint={t('due.noneHint')} />
        ) : (
          <VList data={items}>
            {(item) => (
              <div key={item.reminderId} className="page-column">
                <DueCard item={item}>
                  <SessionLink sessionId={item.sessionId} messageSeq={item.messageSeq} />
                </DueCard>
              </div>
            )}
          </VList>
        )}
      </div>
    </Page>
  );
}
