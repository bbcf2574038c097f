import { isProposed } from '../../../shared/schedule/reminder.ts';
import { CopyPrompt } from '../activity/CopyPrompt.tsx';
import { Proposal } from '../activity/Proposal.tsx';
import './open-row.css';
import {
  CalendarDays,
  Ellipsis,
  Flag,
  Inbox,
  List,
  type LucideIcon,
  MessageSquare,
  Repeat,
  SlidersHorizontal,
  Sparkles,
  Target,
} from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { repeats } from '../../../shared/schedule/rule.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { language, titleOf } from '../../i18n.ts';
import { type ListedReminder, openDialog, type Picking } from '../../stores/dialogs.ts';
import { isFinished } from '../../stores/reminders.ts';
import { useSessions } from '../../stores/sessions.ts';
import { useZone } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { isForInputMethod } from '../../ui/keys.ts';
import { actionsOn, allows, askWhere, edit, inWords, remove, toggleFlag } from '../reminders/actions.ts';
import { QuoteLink } from '../reminders/QuoteLink.tsx';
import { RowRemarks } from '../reminders/ReminderRow.tsx';
import { RowCheck } from '../reminders/RowCheck.tsx';
import { deadlineInWords } from '../reminders/RowTime.tsx';
import { PromptHint, useActions } from './Asking.tsx';
import { EditableText } from './EditableText.tsx';
import { TitleField } from './TitleField.tsx';

interface ChipProps {
  icon: LucideIcon;
  name: string;
  /** What it is set to. Without that, it shows its name. */
  value: string | false | null | undefined;
  onPress(anchor: Element): void;
}

function Chip({ icon, name, value, onPress }: ChipProps): ReactNode {
  return (
    <Button
      look="chip"
      icon={icon}
      aria-haspopup="dialog"
      aria-label={value ? `${name}: ${value}` : name}
      data-unset={!value || undefined}
      onPress={({ target }) => onPress(target)}
    >
      <span className="one-line">{value || name}</span>
    </Button>
  );
}

function Chips({ row }: { row: ListedReminder }): ReactNode {
  const { reminder, at, allDay } = row;
  const { rule, deadline, sessionId, title } = reminder;
  const zone = useZone();
  const session = useSessions(({ byId }) => byId.get(sessionId));
  const { current, offered } = useActions(reminder);
  const bar = useRef<HTMLDivElement>(null);
  const pick =
    (kind: Picking['kind']) =>
    (anchor: Element): void =>
      openDialog({ kind, rows: [row], anchor });
  const isOpen = row.state !== 'done';
  const hasOwnTime = at !== null && !isFinished(row) && !(row.delivery?.isDeadline && row.state === 'due');
  return (
    <div ref={bar} className="row wrap open-row-chips">
      {isOpen && (
        <Chip
          icon={CalendarDays}
          name={t('when.label')}
          value={hasOwnTime && inWords(at, allDay)}
          onPress={pick('when')}
        />
      )}
      {isOpen && !repeats(rule) && (
        <Chip
          icon={Target}
          name={t('editor.deadline')}
          value={deadline && deadlineInWords(deadline)}
          onPress={pick('deadline')}
        />
      )}
      {(isOpen || repeats(rule)) && !deadline && (
        <Chip
          icon={Repeat}
          name={t('editor.repeat')}
          value={repeats(rule) && describeRule(rule, reminder.zone ?? zone, language)}
          onPress={pick('repeat')}
        />
      )}
      <Chip
        icon={session?.isInbox ? Inbox : session?.layout === 'list' ? List : MessageSquare}
        name={t('editor.list')}
        value={session && titleOf(session)}
        onPress={(anchor) => askWhere([row], anchor)}
      />
      {offered.length > 1 && rule.kind !== 'someday' && (
        <ActionMenu actions={offered}>
          <Button
            look="chip"
            icon={Sparkles}
            aria-label={`${t('form.action')}: ${current}`}
            data-unset={reminder.action === 'notify' || undefined}
          >
            {current}
          </Button>
        </ActionMenu>
      )}
      <span className="row open-row-tools">
        <IconButton
          icon={Flag}
          label={t('reminders.flag')}
          aria-pressed={reminder.flagged}
          onPress={() => orReport(toggleFlag([row]))}
        />
        {isOpen && (
          <IconButton
            icon={SlidersHorizontal}
            label={t('editor.options')}
            aria-haspopup="dialog"
            onPress={({ target }) => pick('options')(target)}
          />
        )}
        <ActionMenu actions={() => actionsOn([row], bar.current?.firstElementChild as Element)}>
          <IconButton icon={Ellipsis} label={t('reminders.more', { title })} />
        </ActionMenu>
      </span>
    </div>
  );
}

/** A row that is open in place. Each part saves itself, and can be undone by itself. */
export function OpenRow({ row, onClose }: { row: ListedReminder; onClose(): void }): ReactNode {
  const { reminder } = row;
  const mayEdit = allows(row, 'edit');
  const asks = reminder.action === 'ask';
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const frame = requestAnimationFrame(() => card.current?.scrollIntoView({ block: 'nearest' }));
    if (!mayEdit) card.current?.focus();
    return () => cancelAnimationFrame(frame);
  }, [mayEdit]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const isOwn =
      card.current?.contains(event.target as Node) && !event.isDefaultPrevented() && !isForInputMethod(event);
    if (isOwn && event.key === 'Escape') onClose();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the Escape of the controls in it
    <div
      ref={card}
      className="open-row"
      tabIndex={-1}
      onKeyDownCapture={(event) => (event.target as Element).matches('button') && onKeyDown(event)}
      onKeyDown={onKeyDown}
    >
      <div className="open-row-title">
        <RowCheck row={row} isTabStop />
        {mayEdit ? (
          <TitleField reminder={reminder} onClose={onClose} />
        ) : (
          <p className="user-text title-field">{reminder.title}</p>
        )}
      </div>
      <div className="open-row-body">
        <EditableText
          name={`details ${reminder.id}`}
          text={reminder.text}
          label={t(asks ? 'form.prompt' : 'form.text')}
          placeholder={t(asks ? 'form.prompt' : 'form.text')}
          onSave={mayEdit ? (text, textWas) => edit(reminder, { text, textWas }) : undefined}
        />
        {reminder.quote && <QuoteLink quote={reminder.quote} />}
        {asks && <PromptHint reminder={reminder} />}
        {(reminder.proposed || isProposed(reminder)) && mayEdit ? (
          <Proposal reminder={reminder} />
        ) : (
          <RowRemarks row={row} />
        )}
        {reminder.waiting && (
          <p className="muted small">{t('waits.givesUp', { time: inWords(reminder.waiting.givesUpAt) })}</p>
        )}
        {row.delivery?.cause?.output && <pre className="command-output">{row.delivery.cause.output}</pre>}
        <CopyPrompt reminder={reminder} delivery={row.delivery} />
        {mayEdit && <Chips row={row} />}
        {!mayEdit && allows(row, 'delete') && (
          <Button look="chip" onPress={() => orReport(Promise.resolve(remove([row])))}>
            {t('reminders.delete')}
          </Button>
        )}
      </div>
    </div>
  );
}
