// The popovers for when a reminder rings, its deadline, and how it repeats.
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { REPEATS, type Reminder, type RulePreview, WARNING } from '../../../shared/schedule/reminder.ts';
import { repeats } from '../../../shared/schedule/rule.ts';
import { call } from '../../api.ts';
import { reading } from '../../i18n.ts';
import type { Picking } from '../../stores/dialogs.ts';
import { useZone } from '../../stores/settings.ts';
import { dateIn } from '../../ui/time-words.ts';
import { type Edit, edit, mayPostpone, moveToToday, postpone, presetsFor } from '../reminders/actions.ts';
import { splitLine } from '../typing/use-sentence.ts';
import { Picker } from './Picker.tsx';
import { timeEdit } from './typed-time.ts';

function previewWords(when: string): Promise<RulePreview> {
  return call('reminder.preview', { when, ...reading });
}

/** Words that the reader of sentences takes only in part, such as "until June", go to the reader of rules as they are. */
async function editFor(words: string, reminder: Reminder): Promise<Pick<Edit, 'when' | 'parts'>> {
  const sentence = await splitLine(words, []);
  return sentence.title === '' && sentence.when && !sentence.doubt ? timeEdit(sentence, reminder) : { when: words };
}

async function previewEdit(words: string, reminder: Reminder): Promise<RulePreview> {
  const { id, zone, activeHours } = reminder;
  return call('reminder.preview', {
    id,
    zone: zone ?? undefined,
    activeHours,
    ...(await editFor(words, reminder)),
    ...reading,
  });
}

/** It moves the occurrences that the rows show. Only for one row that has not rung, or words of a repeat, does it edit the rule. */
export function WhenPicker({ rows, anchor }: Picking): ReactNode {
  const zone = useZone();
  const [row] = rows;
  const { reminder, state, at, allDay } = row;
  const isWhole = rows.length === 1 && row.occurrenceId !== WARNING && !row.isResult;
  const isOneOff = isWhole && !repeats(reminder.rule);
  const editsRule = isWhole && (!mayPostpone(row) || (isOneOff && state !== 'due' && state !== 'snoozed'));
  const moveTo = (when: string): Promise<void> =>
    isWhole && !mayPostpone(row) ? edit(reminder, { when }) : postpone(rows, when);
  /** The hour alone keeps the day of an occurrence that lies on a later one. */
  const onItsDay = async (words: string): Promise<string> => {
    const { said, title } = await splitLine(words, []);
    const date = rows.length === 1 && at !== null && state === 'upcoming' && dateIn(Date.parse(at), zone);
    return date && date > dateIn(Date.now(), zone) && title === '' && said?.time && !said.date
      ? `${date} ${said.time}`
      : words;
  };
  const isForRule = async (words: string): Promise<boolean> =>
    editsRule || (isWhole && repeats((await previewWords(words)).rule));
  return (
    <Picker
      anchor={anchor}
      label={t('when.label')}
      example={t('when.example')}
      hint={
        rows.some((one) => repeats(one.reminder.rule) && one.occurrenceId !== WARNING && mayPostpone(one)) &&
        t('when.hintForRepeat')
      }
      preview={async (words) =>
        (await isForRule(words)) ? previewEdit(words, reminder) : previewWords(await onItsDay(words))
      }
      onWords={async (words) =>
        (await isForRule(words))
          ? edit(reminder, await editFor(words, reminder))
          : postpone(rows, await onItsDay(words))
      }
      choices={[
        ...presetsFor(rows).map(({ label, when }) => ({
          label,
          run: () => (when === 'today' && mayPostpone(row) ? moveToToday(rows) : moveTo(when)),
        })),
        isOneOff &&
          at !== null &&
          !allDay &&
          state !== 'ended' && { label: t('when.noHour'), run: () => edit(reminder, { parts: { time: null } }) },
        rows.every((one) => one.reminder.rule.kind === 'once' && one.occurrenceId !== WARNING) && {
          label: t('when.noTime'),
          run: () => moveTo('someday'),
        },
      ]}
      days={{ chosen: rows.length === 1 && at ? dateIn(Date.parse(at), zone) : null, onPick: moveTo }}
    />
  );
}

export function DeadlinePicker({ rows: [{ reminder }], anchor }: Picking): ReactNode {
  const set = (deadline: string | null): Promise<void> => edit(reminder, { deadline });
  const preview = async (words: string): Promise<RulePreview> =>
    previewWords((await previewWords(words)).parts.date ?? words);
  return (
    <Picker
      anchor={anchor}
      label={t('editor.deadline')}
      example={t('editor.deadlineExample')}
      hint={t('editor.deadlineHint')}
      preview={preview}
      onWords={set}
      choices={[reminder.deadline !== null && { label: t('editor.noDeadline'), run: () => set(null) }]}
      days={{ chosen: reminder.deadline, onPick: set }}
    />
  );
}

export function RepeatPicker({ rows: [{ reminder }], anchor }: Picking): ReactNode {
  const offered = REPEATS.filter((repeat) => repeat !== 'never' || repeats(reminder.rule));
  return (
    <Picker
      anchor={anchor}
      label={t('editor.repeat')}
      example={t('editor.repeatExample')}
      hint={t('editor.repeatHint')}
      preview={(words) => previewEdit(words, reminder)}
      onWords={async (words) => edit(reminder, await editFor(words, reminder))}
      choices={offered.map((repeat) => ({
        label: t(`form.repeats.${repeat}`),
        run: () => edit(reminder, { parts: { repeat } }),
      }))}
    />
  );
}
