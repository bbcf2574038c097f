import { CalendarDays, Check, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { orReport } from '../../stores/toasts.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { actionsOn, askWhen, mayPostpone, toggleDone } from '../reminders/actions.ts';

export function SelectionBar({ rows, onClear }: { rows: ListedReminder[]; onClear(): void }): ReactNode {
  const count = useRef<HTMLOutputElement>(null);
  const finish = (): void => {
    orReport(toggleDone(rows));
    onClear();
  };
  return (
    <div className="row wrap selection-bar">
      <output ref={count} className="grow">
        {t('reminders.chosen', { count: rows.length })}
      </output>
      <Button icon={Check} onPress={finish}>
        {t(rows.every(({ state }) => state === 'done') ? 'reminders.reopen' : 'due.done')}
      </Button>
      {rows.some(mayPostpone) && (
        <Button icon={CalendarDays} onPress={({ target }) => askWhen(rows, target)}>
          {t('when.label')}
        </Button>
      )}
      <ActionMenu actions={() => actionsOn(rows, count.current as Element)}>
        <Button>{t('form.more')}</Button>
      </ActionMenu>
      <IconButton icon={X} label={t('reminders.clearChoice')} onPress={onClear} />
    </div>
  );
}
