import { orReport } from '../../stores/toasts.ts';
import { announceChange } from '../reminders/actions.ts';
import { useLoginOffer } from '../settings/LoginOffer.tsx';
import './form.css';
import { type ReactNode, useCallback, useMemo, useRef, useState } from 'react';
import { LONGEST_REMINDER_TITLE, MOST_STEPS, USUAL_STEPS_OF_A_RUN } from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { RuleParts, RulePreview } from '../../../shared/schedule/reminder.ts';
import type { PartsChange } from '../../../shared/schedule/rule-parts.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { excerpt } from '../../../shared/text.ts';
import { call } from '../../api.ts';
import { explain, reading } from '../../i18n.ts';
import type { Dialog } from '../../stores/dialogs.ts';
import { useAnsweringAgent, useHasModel } from '../../stores/models.ts';
import { findSession } from '../../stores/sessions.ts';
import { useZone } from '../../stores/settings.ts';
import { Button } from '../../ui/Button.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { Switch } from '../../ui/Switch.tsx';
import { dateIn } from '../../ui/time-words.ts';
import { sayAdded } from '../reminders/actions.ts';
import { QuoteLink, QuoteText } from '../reminders/QuoteLink.tsx';
import { RulePreviewBox } from '../reminders/RulePreviewBox.tsx';
import { usePreview } from '../reminders/use-preview.ts';
import { type DraftInput, draftOf, type Picked, requireSettled } from './draft.ts';
import { LineInput } from './LineInput.tsx';
import { activeHoursOf, changedOptions, OptionFields, typedOptionsOf } from './OptionFields.tsx';
import { PromptField } from './PromptField.tsx';
import { RuleControls } from './RuleControls.tsx';
import { useSessionChoice } from './use-session-choice.tsx';

const SESSIONS_OFFERED = 4;
const MOST_GIVEN_BACK = 15;
const NO_PARTS: RuleParts = { date: null, time: null, repeat: 'never', every: 1, until: null, locked: [] };

export function ReminderDialog({
  sessionId,
  date,
  editing,
  typed,
  about,
}: Extract<Dialog, { kind: 'reminder' }>): ReactNode {
  const [line, setLine] = useState(editing?.title ?? typed ?? '');
  const choice = useSessionChoice(line, setLine, editing || about ? 0 : SESSIONS_OFFERED);
  const { title: suggested, ...message } = about ?? {};
  const [notTime, setNotTime] = useState<string[]>(suggested ? [suggested] : []);
  const [picked, setPicked] = useState<Picked>();
  const storedAction = editing?.wakesAgent ? 'wake' : (editing?.action ?? 'notify');
  const [action, setAction] = useState<'notify' | 'ask' | 'wake'>(storedAction);
  const home = editing?.sessionId ?? choice.session?.id ?? sessionId;
  const agent =
    useAnsweringAgent(home) ?? (editing?.wakesAgent ? findSession(editing.sessionId)?.source?.kind : undefined);
  const agentName = agent && SOURCE_NAMES[agent];
  const [options, setOptions] = useState(() => typedOptionsOf(editing));
  const [hasModel, deviceZone] = [useHasModel(), useZone()];
  const [asks, wakesAgent] = [action !== 'notify', action === 'wake'];
  const actions = [
    ['notify', t('form.notify')] as const,
    ...(agentName || wakesAgent
      ? [['wake', agentName ? t('agents.ask', { name: agentName }) : t('agents.wakes')] as const]
      : []),
    ...(hasModel || storedAction === 'ask' ? [['ask', t('form.ask')] as const] : []),
  ];
  const { zone, from, until } = options;

  const input = useMemo((): DraftInput => {
    const day = date === undefined ? undefined : { date, isToday: date === dateIn(Date.now(), deviceZone) };
    return { notTime, picked, editing, day };
  }, [notTime, picked, editing, date, deviceZone]);
  const ask = useCallback(
    async (text: string) => {
      const draft = await draftOf(text, input);
      const request = {
        ...draft.timing,
        id: editing?.id,
        zone: zone || undefined,
        activeHours: activeHoursOf(from, until),
        ...reading,
      };
      const preview: RulePreview | string = await call('reminder.preview', request).catch(explain);
      return { ...draft, preview, line: text, pickedThen: input.picked };
    },
    [input, editing, zone, from, until],
  );
  const answer = usePreview(line, ask, true);
  const read = typeof answer === 'string' ? null : answer;
  // While the rule is refused, the controls stay as they were, so that the part at fault can be mended.
  const last = useRef({ parts: NO_PARTS, zone: deviceZone });
  if (read && typeof read.preview !== 'string') last.current = read.preview;
  const held = read && read.pickedThen === picked ? read.picked : picked?.parts;
  const parts = { ...last.current.parts, ...held };
  const pick = (change: PartsChange): void => {
    // A number of weeks is no number of months.
    const { every: _, ...others } = held ?? {};
    // What the words said is held too, or it would go if more typing made them part of the title.
    const { said, words } = read?.line === line ? read : { said: undefined, words: undefined };
    setPicked({
      parts: { ...said, ...(change.repeat ? others : held), ...change },
      before: read?.timing.before ?? {},
      line,
      words,
    });
  };

  const givable = read?.doubt ? [read.doubt] : (read?.marked ?? []);

  const rings = parts.date !== null || parts.repeat !== 'never';
  const login = useLoginOffer(rings);

  const save = async (): Promise<void> => {
    const draft = requireSettled(await draftOf(line, input));
    const title = draft.title || (asks ? excerpt(options.text, LONGEST_REMINDER_TITLE / 2) : '');
    // A to-do hides the controls for a nag and a warning, so what they held does not count.
    const isToDo =
      !draft.words && (draft.timing.parts.date === null || (!editing && !draft.timing.parts.date && !rings));
    const changes = {
      ...changedOptions(isToDo ? { ...options, nag: '', warn: '' } : options, typedOptionsOf(editing)),
      ...draft.extras,
    };
    if (!editing) {
      const { when = 'someday', before, parts: given } = draft.timing;
      const request = {
        ...changes,
        ...reading,
        title,
        when,
        before,
        parts: given,
        ask: asks,
        wakesAgent,
        zone: zone || undefined,
      };
      sayAdded(await call('reminder.add', { ...request, ...message, sessionId: choice.session?.id ?? sessionId }));
      return;
    }
    const edits = {
      ...changes,
      ...(title !== editing.title && { title }),
      ...(action !== storedAction && { ask: asks, wakesAgent }),
    };
    if (Object.keys({ ...edits, ...draft.timing.parts }).length === 0 && draft.timing.when === undefined) return;
    const undoKey = crypto.randomUUID();
    const edit = { type: 'edit', ...edits, ...draft.timing, revision: editing.revision, ...reading } as const;
    await call('reminder.act', { targets: [{ id: editing.id }], acts: [edit], undoKey });
    announceChange(t('reminders.edited', { title }), undoKey);
  };

  return (
    <FormModal
      title={t(editing ? 'reminders.edit' : 'reminders.new')}
      action={t(editing ? 'common.save' : 'reminders.add')}
      onSubmit={() => save().then(() => orReport(login.answer()))}
    >
      {about && <QuoteText text={about.quote} />}
      {editing?.quote && <QuoteLink quote={editing.quote} />}
      {asks && (
        <PromptField
          agent={wakesAgent ? agentName : undefined}
          value={options.text}
          onChange={(text) => setOptions({ ...options, text })}
        />
      )}
      <LineInput
        autoFocus={!asks}
        className="form-line"
        aria-label={t('form.line')}
        placeholder={t(asks ? 'form.lineForModel' : 'form.lineExample')}
        value={line}
        marked={read?.marked ?? []}
        {...choice.inputProps}
        onChange={setLine}
        onGiveBack={(words) => setNotTime([...notTime, words])}
      />
      {choice.chip}
      <div className="form-preview">
        {choice.list || (
          <>
            <RulePreviewBox
              preview={
                read?.doubt
                  ? t('form.doubt', { words: read.doubt })
                  : (read?.preview ?? (typeof answer === 'string' ? answer : ''))
              }
            />
            {givable.length > 0 ? (
              <Button look="chip" onPress={() => setNotTime([...notTime, ...givable].slice(-MOST_GIVEN_BACK))}>
                {t('form.giveBack')}
              </Button>
            ) : (
              notTime.length > 0 && (
                <Button look="chip" onPress={() => setNotTime([])}>
                  {t('form.readAsTime')}
                </Button>
              )
            )}
          </>
        )}
      </div>
      <RuleControls
        parts={parts}
        otherZone={last.current.zone === deviceZone ? undefined : last.current.zone}
        onChange={pick}
      />
      {actions.length > 1 && (
        <div className="row">
          <Switch label={t('form.action')} value={action} options={actions} onChange={setAction} />
        </div>
      )}
      <OptionFields
        options={options}
        inWords={read?.extras}
        asks={asks}
        usualSteps={wakesAgent ? MOST_STEPS : USUAL_STEPS_OF_A_RUN}
        rings={rings}
        onChange={(change) => setOptions({ ...options, ...change })}
      />
      {login.checkbox}
    </FormModal>
  );
}
