import { ListChecks, type LucideIcon, MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as Pressable } from 'react-aria-components';
import { t } from '../../../shared/locales/window/index.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { useSessions } from '../../stores/sessions.ts';
import { Button } from '../../ui/Button.tsx';
import { Logo } from '../../ui/Logo.tsx';
import { Section } from '../../ui/Section.tsx';
import { importCalendar } from '../import/calendar-actions.ts';
import { SourceChoice, useSourceFolders } from '../sources/SourceChoice.tsx';

function Way({
  icon: Icon,
  name,
  onPress,
}: {
  icon: LucideIcon;
  name: 'list' | 'follow';
  onPress?(): void;
}): ReactNode {
  return (
    <Pressable className="way" onPress={onPress}>
      <Icon />
      <span className="card-title">{t(`welcome.${name}.title`)}</span>
      <span className="muted">{t(`welcome.${name}.hint`)}</span>
    </Pressable>
  );
}

function FirstRun(): ReactNode {
  const folders = useSourceFolders() ?? [];
  return (
    <div className="empty">
      <Logo size={48} />
      <h1>{t('welcome.heading')}</h1>
      <p className="muted">{t('welcome.hint')}</p>
      <div className="ways">
        <Way icon={ListChecks} name="list" onPress={() => openDialog({ kind: 'session-title' })} />
        <Way icon={MessagesSquare} name="follow" onPress={() => openDialog({ kind: 'sources' })} />
      </div>
      <Button look="quiet" onPress={importCalendar}>
        {t('welcome.import')}
      </Button>
      {folders.length > 0 && (
        <div className="found-agents">
          <Section title={t('sources.found')} hint={t('sources.hint')}>
            <SourceChoice folders={folders} />
          </Section>
        </div>
      )}
    </div>
  );
}

export function Welcome(): ReactNode {
  const { complete, waitingFor } = useSessions();
  return complete ? <FirstRun /> : <output className="empty muted">{waitingFor && t(`starting.${waitingFor}`)}</output>;
}
