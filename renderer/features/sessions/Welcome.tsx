import { BellPlus, FileInput, type LucideIcon, Sparkles, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as Pressable } from 'react-aria-components';
import { t } from '../../../shared/locales/window/index.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { useSessions } from '../../stores/sessions.ts';
import { Button } from '../../ui/Button.tsx';
import { keysInWords } from '../../ui/keys.ts';
import { Logo } from '../../ui/Logo.tsx';
import { Section } from '../../ui/Section.tsx';
import { ImportMenu } from '../import/ImportBar.tsx';
import { SourceChoice, useSourceFolders } from '../sources/SourceChoice.tsx';
import { newSession } from './new-session.ts';

function Way({
  icon: Icon,
  name,
  onPress,
}: {
  icon: LucideIcon;
  name: 'note' | 'import' | 'model';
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
        <Way icon={BellPlus} name="note" onPress={() => openDialog({ kind: 'reminder' })} />
        <ImportMenu>
          <Way icon={FileInput} name="import" />
        </ImportMenu>
        <Way icon={Sparkles} name="model" onPress={() => openDialog({ kind: 'connection' })} />
      </div>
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
  const { complete, waitingFor, byId } = useSessions();
  if (!complete) return <output className="empty muted">{waitingFor && t(`starting.${waitingFor}`)}</output>;
  if (byId.size === 0) return <FirstRun />;
  return (
    <div className="empty">
      <Logo size={48} />
      <h1>{t('sessions.choose')}</h1>
      <p className="muted">{t('sessions.chooseHint', { keys: keysInWords('CmdOrCtrl+K') })}</p>
      <div className="row">
        <Button look="primary" icon={SquarePen} onPress={newSession}>
          {t('sessions.new')}
        </Button>
      </div>
    </div>
  );
}
