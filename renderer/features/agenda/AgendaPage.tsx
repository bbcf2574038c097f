import './agenda.css';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { Button } from '../../ui/Button.tsx';
import { Page } from '../../ui/Page.tsx';
import { ReviewButton } from '../import/ReviewDialog.tsx';
import { AgendaList } from './AgendaList.tsx';
import { MonthCalendar } from './MonthCalendar.tsx';

const LAYOUTS = ['list', 'month'] as const;
const useLayout = create<(typeof LAYOUTS)[number]>(() => 'list');

export function AgendaPage(): ReactNode {
  const layout = useLayout();
  const tools = LAYOUTS.map((name) => (
    <Button key={name} look="quiet" aria-pressed={layout === name} onPress={() => useLayout.setState(name, true)}>
      {t(`agenda.${name}`)}
    </Button>
  ));
  return (
    <Page
      title={t('agenda.heading')}
      tools={
        <>
          <ReviewButton />
          {tools}
        </>
      }
    >
      {layout === 'list' ? <AgendaList /> : <MonthCalendar />}
    </Page>
  );
}
